import { Flame } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { KeyFacts } from "../../src/claims/claim.ts";
import { EvidenceLink } from "../evidence/link.tsx";
import { day, percent, visible } from "../i18n/format.ts";
import { CvssBadge } from "../kit/risk.tsx";
import { common } from "../kit/text.ts";
import { text } from "./text.ts";

const SHOWN_PRODUCTS = 3;
const SHOWN_VERSIONS = 6;

/** What the evidence holds on the CVEs of an answer. No word of it is the model's. */
export function KeyFactsList({ all }: { all: KeyFacts[] }): ReactNode {
  if (all.length === 0) return null;
  return (
    <div className="key-facts">
      <p className="muted">{text.keyFacts}</p>
      <ul>
        {all.map((facts) => (
          <Row key={facts.id} {...facts} />
        ))}
      </ul>
    </div>
  );
}

function Row({ id, nickname, cvss, epss, kev, kev_checked, fixes, evidence_id }: KeyFacts): ReactNode {
  return (
    <li>
      <span>
        <EvidenceLink id={evidence_id} className="id" title={text.seeEvidence}>
          {id}
        </EvidenceLink>
        {nickname && ` ${visible(nickname)}`}
      </span>
      {cvss ? (
        <span>
          <span className="muted">CVSS</span> <CvssBadge score={cvss} />
        </span>
      ) : (
        <span className="muted">{text.noScore}</span>
      )}
      {epss && (
        <span>
          <span className="muted">EPSS</span> {percent(epss.score)}
        </span>
      )}
      {kev ? (
        <span className="badge kev" title={common.kevSince(day(kev.date_added))}>
          <Flame />
          {kev.ransomware === "known" ? text.inKevWithRansomware : "KEV"}
        </span>
      ) : (
        <span className="muted">{kev_checked ? text.notInKev : text.kevUnknown}</span>
      )}
      <Fixes fixes={fixes} />
    </li>
  );
}

function Fixes({ fixes }: Pick<KeyFacts, "fixes">): ReactNode {
  if (fixes.length === 0) return <span className="key-fixes muted">{text.noFix}</span>;
  const more = (count: number): ReactNode => count > 0 && <span className="muted"> {text.andMore(count)}</span>;
  return (
    <span className="key-fixes">
      <span className="muted">{text.fixedIn}</span>
      {fixes.slice(0, SHOWN_PRODUCTS).map(({ product, versions }, index) => (
        <Fragment key={product}>
          {index > 0 && ";"} {visible(product)} <b>{visible(versions.slice(0, SHOWN_VERSIONS).join(", "))}</b>
          {more(versions.length - SHOWN_VERSIONS)}
        </Fragment>
      ))}
      {more(fixes.length - SHOWN_PRODUCTS)}
    </span>
  );
}
