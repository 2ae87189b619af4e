import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { ShortCve } from "../../src/research/cve/schema.ts";
import type { CveList } from "../../src/research/cve/search/schema.ts";
import { day } from "../i18n/format.ts";
import type { Fields } from "../kit/form.tsx";
import { CveLink } from "../kit/links.tsx";
import { ServerMessage } from "../kit/message.tsx";
import { Notes } from "../kit/notice.tsx";
import { OutcomeBadge, OutcomeNotice, type Stored } from "../kit/outcome.tsx";
import { CvssBadge, EpssFigure, KevBadge } from "../kit/risk.tsx";
import { Sources, SourceWarning } from "../kit/sources.tsx";
import { Empty } from "../kit/states.tsx";
import { Table } from "../kit/table.tsx";
import { common } from "../kit/text.ts";
import { UpgradeAdvice } from "../kit/upgrade.tsx";
import { isKevOnly } from "./kev-only.ts";
import { RiskPlot } from "./plot.tsx";
import { text } from "./text.ts";
import { Reading } from "./understood.tsx";

interface ResultsProps {
  result: Stored<CveList, "outcome" | "understood" | "upgrade_to" | "upgrade_leaves">;
  fields?: Fields;
}

export function CveResults({ result, fields }: ResultsProps): ReactNode {
  const { data, total, outcome, sources } = result;
  return (
    <>
      <Reading understood={result.understood} fields={fields} />
      <OutcomeNotice outcome={outcome} sources={sources}>
        <UpgradeAdvice upgrade={result} />
      </OutcomeNotice>
      <SourceWarning sources={sources} />
      <Notes notes={result.notes} coded={result.notes_coded} />
      {data.length === 0 && !outcome && (
        <Empty icon={SearchX} title={text.noResults}>
          <p>{text.noResultsHint}</p>
        </Empty>
      )}
      {data.length > 0 && (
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
              { header: "CVSS", look: "tight", cell: (cve) => <Severity cve={cve} /> },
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
      {isKevOnly(cve) ? <small>{text.noNvdRecord}</small> : <small title={text.published}>{day(cve.published)}</small>}
    </>
  );
}

function Severity({ cve }: { cve: ShortCve }): ReactNode {
  return isKevOnly(cve) ? <span className="muted">{common.unknown}</span> : <CvssBadge score={cve.cvss} />;
}

function Summary({ cve: { description, verdict, affected = [], note, note_coded } }: { cve: ShortCve }): ReactNode {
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
          {verdict && <OutcomeBadge is={verdict} />} {ranges.join("; ")}
        </small>
      )}
      {note && (
        <small>
          <ServerMessage text={note} coded={note_coded} />
        </small>
      )}
    </>
  );
}
