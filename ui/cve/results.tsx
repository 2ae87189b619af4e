import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { ShortCve } from "../../src/research/cve/schema.ts";
import type { CveList } from "../../src/research/cve/search/schema.ts";
import { day } from "../i18n/format.ts";
import { CveLink } from "../kit/links.tsx";
import { Notes } from "../kit/notice.tsx";
import { CvssBadge, EpssFigure, KevBadge } from "../kit/risk.tsx";
import { hasAnswered, Sources, SourceWarning } from "../kit/sources.tsx";
import { Empty } from "../kit/states.tsx";
import { Table } from "../kit/table.tsx";
import { RiskPlot } from "./plot.tsx";
import { text } from "./text.ts";

export function CveResults({ result: { data, total, notes, sources } }: { result: CveList }): ReactNode {
  return (
    <>
      <SourceWarning sources={sources} />
      <Notes notes={notes} />
      {data.length === 0 ? (
        <Empty icon={SearchX} title={sources.every(hasAnswered) ? text.noResults : text.noResultsYet}>
          {sources.every(hasAnswered) && <p>{text.noResultsHint}</p>}
        </Empty>
      ) : (
        <>
          <RiskPlot cves={data} />
          <Table
            label={text.results}
            folds
            first={Infinity}
            rows={data}
            columns={[
              { header: "CVE", look: "key", cell: (cve) => <Identity cve={cve} /> },
              { header: text.description, look: "main", cell: (cve) => <Summary cve={cve} /> },
              { header: "CVSS", look: "tight", cell: ({ cvss }) => <CvssBadge score={cvss} /> },
              { header: "EPSS", look: "number", cell: ({ epss }) => <EpssFigure epss={epss} sources={sources} /> },
              { header: "KEV", look: "tight", cell: ({ kev }) => <KevBadge kev={kev} sources={sources} /> },
            ]}
          />
        </>
      )}
      <div className="row spread">
        <Sources sources={sources} />
        {data.length < total && <small className="muted">{text.shownOf(data.length, total)}</small>}
      </div>
    </>
  );
}

function Identity({ cve }: { cve: ShortCve }): ReactNode {
  return (
    <>
      <CveLink id={cve.id} />
      <small title={text.published}>{day(cve.published)}</small>
    </>
  );
}

function Summary({ cve: { description, verdict, affected = [], note } }: { cve: ShortCve }): ReactNode {
  const ranges = affected.map(
    ({ product, range, fixed }) => `${product} ${range}${fixed ? ` (${text.fixedIn} ${fixed})` : ""}`,
  );
  return (
    <>
      <p className="clamp" lang="en">
        {description}
      </p>
      {(verdict || ranges.length > 0) && (
        <small className="clamp">
          {verdict === "affected" && <span className="badge high">{text.affected}</span>}
          {verdict === "unknown" && <span className="badge">{text.undecided}</span>} {ranges.join("; ")}
        </small>
      )}
      {note && <small lang="en">{note}</small>}
    </>
  );
}
