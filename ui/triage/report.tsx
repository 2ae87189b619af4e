import { type ReactNode, useState } from "react";
import type { Source } from "../../src/core/source.ts";
import type { Fix, Triage, TriageItem, UnknownId } from "../../src/triage/schema.ts";
import { isKevOnly } from "../cve/kev-only.ts";
import { day, number, visible } from "../i18n/format.ts";
import { Button } from "../kit/buttons.tsx";
import { Section } from "../kit/layout.tsx";
import { AdvisoryLink, CveLink } from "../kit/links.tsx";
import { ServerMessage } from "../kit/message.tsx";
import { Notes, Notice } from "../kit/notice.tsx";
import { CvssBadge, EpssFigure, KevBadge } from "../kit/risk.tsx";
import { hasAnswered, Sources, SourceWarning } from "../kit/sources.tsx";
import { type Column, Table } from "../kit/table.tsx";
import { common } from "../kit/text.ts";
import { formatNames, text } from "./text.ts";

const FIRST_ASSETS = 6;
const MAX_FIXES_SHOWN = 4;

/** The name of each asset that is an address. */
type Hostnames = ReadonlyMap<string, string>;

export function TriageReport({ result }: { result: Triage }): ReactNode {
  const { data, unknown, set_aside, sources } = result;
  const names: Hostnames = new Map(result.hostnames.map(({ asset, name }) => [asset, name]));
  const id: Column<{ id: string }> = { header: text.id, look: "key", cell: (row) => <code>{visible(row.id)}</code> };
  const assets: Column<{ assets: string[] }> = {
    header: text.assets,
    cell: (row) => <Assets {...row} names={names} />,
  };
  return (
    <>
      <SourceWarning sources={sources} />
      <Totals triage={result} />
      {unknown.length > 0 && <Notice tone="warning">{text.unknownBody}</Notice>}
      <Notes notes={result.notes} coded={result.notes_coded} />
      {data.length > 0 && <Ranking items={data} names={names} sources={sources} />}
      {unknown.length > 0 && (
        <Section title={text.unknown} count={unknown.length}>
          <Table<UnknownId>
            label={text.unknown}
            folds
            rows={unknown}
            columns={[
              id,
              {
                header: text.reason,
                look: "main",
                cell: (row) => <ServerMessage text={row.reason} coded={row.reason_coded} />,
              },
              assets,
            ]}
          />
        </Section>
      )}
      {set_aside.length > 0 && (
        <Section title={text.setAside} count={set_aside.length}>
          <Table<Triage["set_aside"][number]>
            label={text.setAside}
            folds
            first={8}
            rows={set_aside}
            columns={[id, { header: text.markedAs, cell: ({ status }) => visible(status) }, assets]}
          />
        </Section>
      )}
      <div className="row spread">
        <Sources sources={sources} />
        <small className="muted">{text.readAs(formatNames[result.format])}</small>
      </div>
    </>
  );
}

function Totals({ triage: { data, unknown, sources } }: { triage: Triage }): ReactNode {
  const exploited = data.filter(({ kev }) => kev).length;
  const assets = new Set([...data, ...unknown].flatMap((entry) => entry.assets));
  const totals = [
    { name: text.ranked, figure: number(data.length), tone: "" },
    hasAnswered(sources.find(({ name }) => name === "kev"))
      ? { name: text.exploited, figure: number(exploited), tone: exploited > 0 ? "critical" : "" }
      : { name: text.exploited, figure: common.unknown, tone: "absent" },
    { name: text.unknown, figure: number(unknown.length), tone: unknown.length > 0 ? "medium" : "" },
    { name: text.assets, figure: number(assets.size), tone: "" },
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

function Ranking({ items, names, sources }: { items: TriageItem[]; names: Hostnames; sources: Source[] }): ReactNode {
  return (
    <Table
      label={text.ranking}
      folds
      first={50}
      rows={items}
      columns={[
        { header: text.id, look: "key", cell: (item) => <Identity item={item} /> },
        { header: text.summary, look: "main", cell: (item) => <Summary item={item} names={names} /> },
        { header: "KEV", look: "tight", cell: ({ kev }) => <Exploited kev={kev} sources={sources} /> },
        { header: "EPSS", look: "number", cell: ({ epss }) => <EpssFigure epss={epss} sources={sources} /> },
        {
          header: "CVSS",
          look: "tight",
          cell: (item) =>
            isKevOnly(item) ? (
              <span className="muted">{common.unknown}</span>
            ) : (
              <CvssBadge score={item.cvss} rating={item.severity} />
            ),
        },
      ]}
    />
  );
}

function Identity({ item: { id, status, named_as, malicious } }: { item: TriageItem }): ReactNode {
  return (
    <>
      {status === "Advisory" ? <AdvisoryLink id={id} /> : <CveLink id={id} />}
      {malicious && <span className="badge critical">{text.malicious}</span>}
      {named_as.map((name) => (
        <small key={name}>{visible(name)}</small>
      ))}
    </>
  );
}

function Summary({ item: { summary, fixes, assets }, names }: { item: TriageItem; names: Hostnames }): ReactNode {
  return (
    <>
      <p className="clamp" lang="en">
        {summary}
      </p>
      {fixes.slice(0, MAX_FIXES_SHOWN).map((fix, index) => (
        <small key={index}>{describeFix(fix)}</small>
      ))}
      {fixes.length > MAX_FIXES_SHOWN && <small>{text.more(fixes.length - MAX_FIXES_SHOWN)}</small>}
      {fixes.length === 0 && <small>{text.noFix}</small>}
      {assets.length > 0 && (
        <small>
          {text.assets}: <Assets assets={assets} names={names} />
        </small>
      )}
    </>
  );
}

function describeFix({ product, installed, ecosystem, fixed }: Fix): string {
  const name = [product, installed, ecosystem && `(${ecosystem})`].filter(Boolean).join(" ");
  return visible(`${name}: ${fixed.length > 0 ? `${text.fixedIn} ${fixed.join(", ")}` : text.noFix}`);
}

function Exploited({ kev, sources }: { kev: TriageItem["kev"]; sources: Source[] }): ReactNode {
  return (
    <>
      <KevBadge kev={kev} sources={sources} />
      {kev?.due_date && <small>{text.due(day(kev.due_date))}</small>}
      {kev?.ransomware === "known" && <small>{text.ransomware}</small>}
    </>
  );
}

function Assets({ assets, names }: { assets: string[]; names: Hostnames }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? assets : assets.slice(0, FIRST_ASSETS);
  return (
    <span className="triage-assets">
      {visible(shown.map((asset) => (names.has(asset) ? `${asset} (${names.get(asset)})` : asset)).join(", "))}{" "}
      {shown.length < assets.length && (
        <Button look="quiet" onClick={() => setShowsAll(true)}>
          {text.more(assets.length - shown.length)}
        </Button>
      )}
    </span>
  );
}
