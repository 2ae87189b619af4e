import { PackageCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { Source } from "../../src/core/source.ts";
import type { Advisory, AdvisoryList } from "../../src/research/advisories/schema.ts";
import { Section } from "../kit/layout.tsx";
import { CveLink, OutsideLink } from "../kit/links.tsx";
import { Notes } from "../kit/notice.tsx";
import { CvssBadge, EpssFigure, KevBadge } from "../kit/risk.tsx";
import { hasAnswered, Sources, SourceWarning } from "../kit/sources.tsx";
import { Empty } from "../kit/states.tsx";
import { Table } from "../kit/table.tsx";
import { text } from "./text.ts";

export function PackageAdvisories({ result }: { result: AdvisoryList }): ReactNode {
  const { data, total, undecided, sources, package: asked } = result;
  const isClear = total === 0 && undecided.length === 0 && hasAnswered(sources.find(({ name }) => name === "osv"));
  return (
    <>
      <Section title={`${asked.name} ${asked.version ?? ""} · ${asked.ecosystem}`} count={total}>
        <SourceWarning sources={sources} />
        {isClear && (
          <Empty icon={PackageCheck} title={text.none}>
            <p>{text.noneHint}</p>
          </Empty>
        )}
        {data.length > 0 && <AdvisoryTable advisories={data} sources={sources} />}
        {data.length < total && <p className="muted">{text.leftOut(total - data.length)}</p>}
      </Section>
      {undecided.length > 0 && (
        <Section title={text.undecided} count={result.undecided_total}>
          <AdvisoryTable advisories={undecided} sources={sources} />
        </Section>
      )}
      <Notes notes={result.notes} />
      <Sources sources={sources} />
    </>
  );
}

interface AdvisoryTableProps {
  advisories: (Advisory & { reason?: string })[];
  sources: Source[];
}

export function AdvisoryTable({ advisories, sources }: AdvisoryTableProps): ReactNode {
  return (
    <Table
      label={text.advisories}
      folds
      rows={advisories}
      columns={[
        { header: text.advisory, look: "key", cell: (advisory) => <Names advisory={advisory} /> },
        {
          header: text.summary,
          look: "main",
          cell: ({ summary, malicious, informational, ranges, reason }) => (
            <>
              <p lang="en">
                {malicious && <span className="badge critical">{text.malicious}</span>}
                {informational && <span className="badge">{informational}</span>} {summary}
              </p>
              <small className="clamp">{reason ?? ranges.join("; ")}</small>
            </>
          ),
        },
        {
          header: "CVSS",
          look: "tight",
          cell: ({ scores, severity }) => <CvssBadge score={scores[0]} rating={severity} />,
        },
        { header: "EPSS", look: "number", cell: ({ epss }) => <EpssFigure epss={epss} sources={sources} /> },
        { header: "KEV", look: "tight", cell: ({ kev }) => <KevBadge kev={kev} sources={sources} /> },
        {
          header: text.fixedIn,
          look: "tight",
          cell: ({ fixed }) =>
            fixed.length === 0 ? (
              <span className="muted">{text.noFix}</span>
            ) : (
              fixed.map((version) => (
                <code key={version} className="fix">
                  {version}
                </code>
              ))
            ),
        },
      ]}
    />
  );
}

function Names({ advisory: { id, url, cves } }: { advisory: Advisory }): ReactNode {
  return (
    <>
      <span className="id">
        <OutsideLink href={url}>{id}</OutsideLink>
      </span>
      {cves.map((cve) => (
        <small key={cve.id}>
          <CveLink id={cve.id} />
        </small>
      ))}
    </>
  );
}
