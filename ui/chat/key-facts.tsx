import { Flame } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { KeyFacts } from "../../src/claims/claim.ts";
import { EvidenceLink } from "../evidence/link.tsx";
import { day, percent, visible } from "../i18n/format.ts";
import { CvssBadge } from "../kit/risk.tsx";
import { common } from "../kit/text.ts";
import { text } from "./text.ts";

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

function Row({ id, nickname, cvss, epss, kev, kev_checked, kev_as_of, fixes, evidence_id }: KeyFacts): ReactNode {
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
        <span className="muted">{kev_checked ? text.notInKev(kev_as_of) : text.kevUnknown}</span>
      )}
      <Fixes fixes={fixes} />
    </li>
  );
}

function Fixes({ fixes }: Pick<KeyFacts, "fixes">): ReactNode {
  if (fixes.length === 0) return <span className="key-fixes muted">{text.noFix}</span>;
  return (
    <span className="key-fixes">
      <span className="muted">{text.fixedIn}</span>
      {fixes.map(({ product, versions }, index) => (
        <Fragment key={product}>
          {index > 0 && ";"} {visible(product)} <b>{visible(versions.join(", "))}</b>
        </Fragment>
      ))}
    </span>
  );
}
