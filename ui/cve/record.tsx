import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Cve } from "../../src/research/cve/schema.ts";
import { AffectedPackages } from "../advisories/affected.tsx";
import { queryString } from "../api/http.ts";
import { day } from "../i18n/format.ts";
import { Section } from "../kit/layout.tsx";
import { CveLink } from "../kit/links.tsx";
import { Notes, Notice } from "../kit/notice.tsx";
import { Sources, SourceWarning } from "../kit/sources.tsx";
import { isKevOnly } from "./kev-only.ts";
import { Products } from "./products.tsx";
import { References } from "./references.tsx";
import { Scores } from "./scores.tsx";
import { text } from "./text.ts";
import { RiskTiles } from "./tiles.tsx";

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
      {cve.note && <Notes notes={[cve.note]} coded={cve.note_coded && [cve.note_coded]} />}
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
      <Packages cve={cve} />
      {cve.kev?.required_action && (
        <Notice tone="info" title={text.kevAction(day(cve.kev.due_date))}>
          <span lang="en">{cve.kev.required_action}</span>
        </Notice>
      )}
      {(cve.scores.length > 0 || cve.ssvc) && <Scores scores={cve.scores} ssvc={cve.ssvc} />}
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

function Packages({ cve: { packages = [], packages_checked } }: { cve: Cve }): ReactNode {
  if (packages_checked === false) return <p className="muted">{text.packagesUnknown}</p>;
  if (packages.length === 0) return null;
  const rows = packages.map(({ range, fixed, ...named }) => ({
    ...named,
    ranges: [range],
    fixed: fixed ? [fixed] : [],
  }));
  return <AffectedPackages title={text.packages} packages={rows} />;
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
