import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Audit, Finding } from "../../src/audit/schema.ts";
import type { Source } from "../../src/core/source.ts";
import { day, number, visible } from "../i18n/format.ts";
import { Section } from "../kit/layout.tsx";
import { Notes, Notice } from "../kit/notice.tsx";
import { CvssBadge, KevBadge } from "../kit/risk.tsx";
import { hasAnswered, Sources, SourceWarning } from "../kit/sources.tsx";
import { Table, useFirst } from "../kit/table.tsx";
import { common } from "../kit/text.ts";
import { AdvisoryTable } from "./advisories.tsx";
import { text } from "./text.ts";

export function AuditReport({ result }: { result: Audit }): ReactNode {
  const { findings, not_checked, ignored, sources } = result;
  const { shown, more } = useFirst(findings, 50);
  return (
    <>
      <SourceWarning sources={sources} />
      <Totals audit={result} />
      {findings.length === 0 &&
        result.packages_checked > 0 &&
        (not_checked.length === 0 ? (
          <Notice tone="good">{text.clean}</Notice>
        ) : (
          <Notice tone="warning">{text.cleanSoFar}</Notice>
        ))}
      {findings.length > 0 && (
        <div className="findings">
          {shown.map((finding, index) => (
            <FindingRow key={index} finding={finding} sources={sources} startsOpen={index === 0} />
          ))}
        </div>
      )}
      {more}
      {not_checked.length > 0 && (
        <Section title={text.notChecked} count={not_checked.length}>
          <Table
            label={text.notChecked}
            first={8}
            rows={not_checked}
            columns={[
              { header: text.package, cell: ({ name }) => <code>{name}</code> },
              { header: text.reason, cell: ({ reason }) => <span lang="en">{reason}</span> },
            ]}
          />
        </Section>
      )}
      {ignored.length > 0 && (
        <Section title={text.ignored} count={ignored.length}>
          <Table
            label={text.ignored}
            rows={ignored}
            columns={[
              { header: text.advisory, look: "tight", cell: ({ id }) => <code>{id}</code> },
              { header: text.package, cell: ({ name, version }) => `${name} ${version}` },
              { header: text.reason, cell: ({ reason }) => reason },
              { header: text.expires, look: "tight", cell: ({ expires }) => day(expires) },
            ]}
          />
        </Section>
      )}
      <Notes notes={result.notes} />
      <Sources sources={sources} />
    </>
  );
}

function Totals({ audit: { packages_checked, findings, not_checked, sources } }: { audit: Audit }): ReactNode {
  const exploited = findings.filter(({ advisories }) => advisories.some(({ kev }) => kev !== null)).length;
  const kevIsUnknown = findings.length > 0 && !hasAnswered(sources.find(({ name }) => name === "kev"));
  const totals = [
    { name: text.checked, figure: number(packages_checked), tone: "" },
    { name: text.vulnerable, figure: number(findings.length), tone: findings.length > 0 ? "high" : "" },
    kevIsUnknown
      ? { name: text.exploited, figure: common.unknown, tone: "absent" }
      : { name: text.exploited, figure: number(exploited), tone: exploited > 0 ? "critical" : "" },
    { name: text.notChecked, figure: number(not_checked.length), tone: not_checked.length > 0 ? "medium" : "" },
  ];
  return (
    <dl className="tiles four">
      {totals.map(({ name, figure, tone }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd className={`figure ${tone}`}>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

interface FindingProps {
  finding: Finding;
  sources: Source[];
  startsOpen: boolean;
}

function FindingRow({ finding, sources, startsOpen }: FindingProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const { name, version, ecosystem, advisories, locations } = finding;
  const [worst] = advisories.toSorted((a, b) => (b.scores[0]?.score ?? 0) - (a.scores[0]?.score ?? 0));
  const kev = advisories.find((advisory) => advisory.kev)?.kev;
  const places = locations.map(({ file, line }) => visible(line === null ? file : `${file}:${line}`));
  return (
    <details open={startsOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <ChevronRight />
        <span className="grow">
          <b>{name}</b> <code>{version}</code>
          <small>{[ecosystem, text.advisoryCount(advisories.length), ...places.slice(0, 2)].join(" · ")}</small>
        </span>
        {advisories.some(({ malicious }) => malicious) && <span className="badge critical">{text.malicious}</span>}
        {kev && <KevBadge kev={kev} sources={sources} />}
        <CvssBadge score={worst?.scores[0]} rating={worst?.severity} />
        <Remedy finding={finding} />
      </summary>
      {isOpen && <AdvisoryTable advisories={advisories} sources={sources} />}
    </details>
  );
}

function Remedy({ finding: { safe_version, best_version } }: { finding: Finding }): ReactNode {
  const version = safe_version ?? best_version?.version;
  if (version === undefined) return <span className="remedy">{text.noSafeVersion}</span>;
  return (
    <span className="remedy">
      {safe_version === null && best_version ? text.bestIs(best_version.clears) : text.upgradeTo}{" "}
      <code className="fix">{version}</code>
    </span>
  );
}
