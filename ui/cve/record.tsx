import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Cve } from "../../src/research/cve/schema.ts";
import { queryString } from "../api/http.ts";
import { day } from "../i18n/format.ts";
import { Facts, Section } from "../kit/layout.tsx";
import { CveLink, OutsideLink } from "../kit/links.tsx";
import { Notice } from "../kit/notice.tsx";
import { CvssBadge } from "../kit/risk.tsx";
import { Sources, SourceWarning } from "../kit/sources.tsx";
import { Table, useFirst } from "../kit/table.tsx";
import { isKevOnly } from "./kev-only.ts";
import { Products } from "./products.tsx";
import { text } from "./text.ts";
import { authorName, RiskTiles } from "./tiles.tsx";

const FIRST_REFERENCES = 8;

/** The record as evidence, where no page's heading names it. */
export function CveCard({ result }: { result: Cve }): ReactNode {
  return (
    <>
      <div>
        <h3 className="card-title">
          <CveLink id={result.id} />
        </h3>
        {result.kev && <p className="muted">{result.kev.name}</p>}
      </div>
      <CveRecord cve={result} />
    </>
  );
}

export function CveRecord({ cve }: { cve: Cve }): ReactNode {
  return (
    <>
      {/* What else a mirror lacks does not matter to a record that was found. */}
      <SourceWarning sources={cve.sources.filter(({ status }) => status !== "ok")} />
      <div className="stack close">
        <RiskTiles cve={cve} />
        <Sources sources={cve.sources} />
      </div>
      <div className="stack close">
        <p className="description as-typed" lang="en">
          {cve.description}
        </p>
        {!isKevOnly(cve) && <Standing cve={cve} />}
      </div>
      {isKevOnly(cve) ? (
        <Notice tone="warning" title={text.kevOnlyRecord}>
          {text.kevOnlyBody}
        </Notice>
      ) : (
        <Products affected={cve.affected} />
      )}
      {cve.kev?.required_action && (
        <Notice tone="info" title={text.kevAction(day(cve.kev.due_date))}>
          <span lang="en">{cve.kev.required_action}</span>
        </Notice>
      )}
      {(cve.scores.length > 0 || cve.ssvc) && <Scores cve={cve} />}
      {cve.cwes.length > 0 && <Weaknesses cwes={cve.cwes} />}
      {cve.references.length > 0 && <References references={cve.references} />}
    </>
  );
}

function Standing({ cve }: { cve: Cve }): ReactNode {
  return (
    <p className="row muted small">
      {[cve.status, ...cve.tags].map((tag) => (
        <span key={tag} className={/reject|disput/i.test(tag) ? "badge medium" : "badge"} lang="en">
          {tag}
        </span>
      ))}
      {text.published} {day(cve.published)} · {text.modified} {day(cve.modified)}
    </p>
  );
}

function Scores({ cve: { scores, ssvc } }: { cve: Cve }): ReactNode {
  return (
    <Section title={text.scores}>
      {scores.length > 0 && (
        <Table
          label={text.scores}
          folds
          rows={scores}
          columns={[
            { header: "CVSS", look: "tight", cell: (score) => <CvssBadge score={score} /> },
            { header: text.version, look: "tight", cell: ({ version }) => version },
            { header: text.author, look: "tight", cell: ({ source }) => authorName(source) },
            { header: "Vector", look: "main", cell: ({ vector }) => <code>{vector}</code> },
          ]}
        />
      )}
      {ssvc && (
        <Facts facts={Object.entries(ssvc).map(([point, value]) => [`SSVC ${point.replaceAll("_", " ")}`, value])} />
      )}
    </Section>
  );
}

function Weaknesses({ cwes }: Pick<Cve, "cwes">): ReactNode {
  return (
    <Section title={text.weaknesses}>
      <ul className="lines">
        {cwes.map(({ id, name }) => (
          <li key={id} lang="en">
            <Link className="id" href={`/cve${queryString({ cwe: id })}`}>
              {id}
            </Link>{" "}
            {name}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function References({ references }: Pick<Cve, "references">): ReactNode {
  const { shown, more } = useFirst(
    references.toSorted((a, b) => Number(isRemedy(b)) - Number(isRemedy(a))),
    FIRST_REFERENCES,
  );
  return (
    <Section title={text.references} count={references.length}>
      <ul className="lines references">
        {shown.map(({ url, tags }, index) => (
          <li key={index}>
            <OutsideLink href={url} />
            <small lang="en">{tags.join(", ")}</small>
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}

function isRemedy({ tags }: Cve["references"][number]): boolean {
  return tags.some((tag) => /patch|vendor.advisory|mitigation/i.test(tag)) && !tags.includes("Broken Link");
}
