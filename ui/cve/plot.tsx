import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { ShortCve } from "../../src/research/cve/schema.ts";
import { path } from "../api/http.ts";
import { cvssScore, percent } from "../i18n/format.ts";
import { text } from "./text.ts";

interface Scale {
  ticks: number[];
  /** How far from the top a score is drawn, as a CSS percentage. */
  down(epss: number): string;
}

const LINEAR: Scale = { ticks: [0, 0.25, 0.5, 0.75, 1], down: (epss) => `${(1 - epss) * 100}%` };
/** Scores under the lowest tick rest on its line. */
const POWERS_OF_TEN: Scale = {
  ticks: [0.0001, 0.001, 0.01, 0.1, 1],
  down: (epss) => `${Math.min(1, -Math.log10(epss) / 4) * 100}%`,
};

const CVSS_TICKS = [0, 2, 4, 6, 8, 10];
const MIN_POINTS = 3;

interface Point {
  id: string;
  cvss: number;
  epss: number;
  isKev: boolean;
}

/** Placed in percentages, so that it fits any width without scaling its text. The table below says all that it does. */
export function RiskPlot({ cves }: { cves: ShortCve[] }): ReactNode {
  const [pointed, setPointed] = useState<Point>();
  const points = cves
    .flatMap(({ id, cvss, epss, kev }) =>
      cvss && epss ? { id, cvss: cvss.score, epss: epss.score, isKev: kev !== null } : [],
    )
    .toSorted((a, b) => Number(a.isKev) - Number(b.isKev));
  if (points.length < MIN_POINTS) return null;
  const { ticks, down } = scaleFor(points);
  return (
    <figure className="plot">
      <figcaption>
        <span className="grow">{text.plotY}</span>
        {points.length < cves.length && <span>{text.unplotted(cves.length - points.length)}</span>}
        <span>
          <span className="legend kev">KEV</span>
          <span className="legend">{text.others}</span>
        </span>
      </figcaption>
      <div className="plot-area">
        <p className="unseen">{text.plot}</p>
        <svg aria-hidden="true">
          <Axes ticks={ticks} down={down} />
          {points.map((point) => (
            <svg key={point.id} x={across(point.cvss)} y={down(point.epss)} aria-hidden="true">
              <Link
                href={path`/cve/${point.id}`}
                tabIndex={-1}
                onPointerEnter={() => setPointed(point)}
                onPointerLeave={() => setPointed(undefined)}
              >
                {point.isKev ? (
                  <path className="point kev" d="M0-6.5 6.5 0 0 6.5-6.5 0z" />
                ) : (
                  <circle className="point" r={4.5} />
                )}
              </Link>
            </svg>
          ))}
        </svg>
        {pointed && (
          <div
            className="plot-tip"
            data-side={pointed.cvss > 5 ? "left" : "right"}
            style={{ left: across(pointed.cvss), top: down(pointed.epss) }}
          >
            <b>{pointed.id}</b>
            CVSS {cvssScore(pointed.cvss)} · EPSS {percent(pointed.epss)}
          </div>
        )}
      </div>
    </figure>
  );
}

function Axes({ ticks, down }: Scale): ReactNode {
  return (
    <>
      {ticks.map((tick) => (
        <g key={tick}>
          <line x1="0" x2="100%" y1={down(tick)} y2={down(tick)} />
          <text x={-8} y={down(tick)} dy="0.35em" textAnchor="end">
            {percent(tick)}
          </text>
        </g>
      ))}
      {CVSS_TICKS.map((tick) => (
        <g key={tick}>
          <line x1={across(tick)} x2={across(tick)} y1="0" y2="100%" />
          <text x={across(tick)} y="100%" dy="1.6em" textAnchor="middle">
            {tick === 0 ? "CVSS 0" : tick}
          </text>
        </g>
      ))}
    </>
  );
}

function across(cvss: number): string {
  return `${cvss * 10}%`;
}

/** Most CVEs score under 1%, yet a search ranked by EPSS finds the others. Either scale alone would crowd one kind. */
function scaleFor(points: Point[]): Scale {
  return points.filter(({ epss }) => epss < 0.1).length > points.length / 2 ? POWERS_OF_TEN : LINEAR;
}
