import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Audit, Finding, NotChecked } from "../../src/audit/schema.ts";
import type { Source } from "../../src/core/source.ts";
import { day, number, visible } from "../i18n/format.ts";
import { Section } from "../kit/layout.tsx";
import { AdvisoryLink, IdLinks } from "../kit/links.tsx";
import { ServerMessage } from "../kit/message.tsx";
import { Notes, Notice } from "../kit/notice.tsx";
import { OutcomeNotice, type Stored } from "../kit/outcome.tsx";
import { CvssBadge, KevBadge } from "../kit/risk.tsx";
import { hasAnswered, Sources, SourceWarning } from "../kit/sources.tsx";
import { Table, useFirst } from "../kit/table.tsx";
import { common } from "../kit/text.ts";
import { AdvisoryTable } from "./advisories.tsx";
import { text } from "./text.ts";

type StoredAudit = Stored<Audit, "outcome" | "passed_over">;

export function AuditReport({ result }: { result: StoredAudit }): ReactNode {
  const { outcome, findings, not_checked, passed_over = [], ignored, sources } = result;
  const { shown, more } = useFirst(findings, 50);
  return (
    <>
      <OutcomeNotice outcome={outcome} sources={sources}>
        {outcome?.is === "affected" && (
          <p>
            {text.affectedCount(findings.length)} {not_checked.length > 0 && text.alsoUnchecked(not_checked.length)}
          </p>
        )}
      </OutcomeNotice>
      {!outcome && findings.length === 0 && <Notice tone="info">{text.noAuditVerdict}</Notice>}
      <SourceWarning sources={sources} />
      <Totals audit={result} />
      {findings.length > 0 && (
        <div className="findings">
          {shown.map((finding, index) => (
            <FindingRow key={index} finding={finding} sources={sources} startsOpen={index === 0} />
          ))}
        </div>
      )}
      {more}
      <Reasons title={text.notChecked} rows={not_checked} />
      {ignored.length > 0 && (
        <Section title={text.ignored} count={ignored.length}>
          <Table
            label={text.ignored}
            rows={ignored}
            columns={[
              { header: text.advisory, look: "tight", cell: ({ id }) => <AdvisoryLink id={id} /> },
              { header: text.package, cell: ({ name, version }) => `${name} ${version}` },
              { header: text.reason, cell: ({ reason }) => reason },
              { header: text.expires, look: "tight", cell: ({ expires }) => day(expires) },
            ]}
          />
        </Section>
      )}
      <Reasons title={text.passedOver} rows={passed_over} />
      <Notes notes={result.notes} coded={result.notes_coded} />
      <Sources sources={sources} />
    </>
  );
}

function Totals({ audit: { packages_checked, findings, not_checked, sources } }: { audit: StoredAudit }): ReactNode {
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

function Reasons({ title, rows }: { title: string; rows: NotChecked[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <Section title={title} count={rows.length}>
      <Table
        label={title}
        folds
        first={8}
        rows={rows}
        columns={[
          { header: text.package, look: "key", cell: ({ name }) => <code className="place">{visible(name)}</code> },
          {
            header: text.reason,
            look: "main",
            cell: ({ reason, reason_coded, undecided }) => (
              <>
                <ServerMessage text={reason} coded={reason_coded} />
                {undecided && (
                  <small>
                    <IdLinks ids={undecided.map(({ id }) => id)} />
                  </small>
                )}
              </>
            ),
          },
        ]}
      />
    </Section>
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
