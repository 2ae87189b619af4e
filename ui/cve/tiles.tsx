import { Flame } from "lucide-react";
import type { ReactNode } from "react";
import type { Cve } from "../../src/research/cve/schema.ts";
import { cvssScore, day, percent, percentile } from "../i18n/format.ts";
import { phraseFor } from "../i18n/language.ts";
import { epssAbsence, kevAbsence } from "../kit/risk.tsx";
import { common, severityNames } from "../kit/text.ts";
import { isKevOnly } from "./kev-only.ts";
import { text } from "./text.ts";

/** The three figures that decide urgency: how bad, how likely, and whether it already happens. */
export function RiskTiles({ cve }: { cve: Pick<Cve, "status" | "cvss" | "epss" | "kev" | "sources"> }): ReactNode {
  const { cvss, epss, kev, sources } = cve;
  return (
    <dl className="tiles">
      {cvss ? (
        <Tile
          name={`CVSS ${cvss.version}`}
          tone={cvss.severity.toLowerCase()}
          notes={[text.scoredBy(authorName(cvss.source))]}
        >
          {cvssScore(cvss.score)} <small>{severityNames[cvss.severity]}</small>
        </Tile>
      ) : (
        <Tile name="CVSS" tone="absent" notes={[isKevOnly(cve) ? text.noNvdRecord : text.nobodyScored]}>
          {isKevOnly(cve) ? common.unknown : common.unscored}
        </Tile>
      )}
      {epss ? (
        <Tile name="EPSS" notes={[text.percentile(percentile(epss.percentile))]}>
          {percent(epss.score)}
        </Tile>
      ) : (
        <Tile name="EPSS" tone="absent">
          {epssAbsence(sources)}
        </Tile>
      )}
      {kev ? (
        <Tile
          name="CISA KEV"
          tone="critical"
          notes={[text.added(day(kev.date_added)), ...(kev.ransomware === "known" ? [text.ransomware] : [])]}
        >
          <Flame /> {text.exploited}
        </Tile>
      ) : (
        <Tile name="CISA KEV" tone="absent">
          {kevAbsence(sources)}
        </Tile>
      )}
    </dl>
  );
}

interface TileProps {
  name: string;
  tone?: string;
  notes?: string[];
  children: ReactNode;
}

function Tile({ name, tone = "", notes = [], children }: TileProps): ReactNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd className={`figure ${tone}`}>{children}</dd>
      {notes.map((note) => (
        <dd key={note}>{note}</dd>
      ))}
    </div>
  );
}

/** NVD names a score's author by an address or a UUID. */
const AUTHORS = { "nvd@nist.gov": "NVD", "134c704f-9b21-4f2e-91b3-4a467353bcc0": "CISA-ADP" };

export function authorName(source: string): string {
  return phraseFor(AUTHORS, source) ?? source;
}
