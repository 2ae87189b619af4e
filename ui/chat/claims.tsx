import { CircleEqual, CircleHelp, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import type { Claim } from "../../src/claims/claim.ts";
import { EvidenceLink } from "../evidence/link.tsx";
import { claimCounts, claimKinds, claimStates, text } from "./text.ts";

/** No tick for a supported claim, which may well be that something is affected. */
const ICONS = { supported: CircleEqual, contradicted: CircleX, unsupported: CircleHelp };

interface ClaimMarkProps {
  claim: Claim;
  /** The part of the claim in one run of text. Emphasis may split a claim into several. */
  text: string;
  endsRange: boolean;
  isInLink: boolean;
}

/** Each state has its own kind of underline and its own words, so that none rests on colour. */
export function ClaimMark({ claim, text: piece, endsRange, isInLink }: ClaimMarkProps): ReactNode {
  const { status, evidence_id } = claim;
  const look = { className: `claim ${status}`, "data-kind": claim.kind, title: describe(claim) };
  return (
    <>
      {evidence_id === null || isInLink ? (
        <span {...look}>{piece}</span>
      ) : (
        <EvidenceLink id={evidence_id} {...look}>
          {piece}
        </EvidenceLink>
      )}
      {endsRange && status !== "supported" && <span className="unseen"> ({describe(claim)})</span>}
    </>
  );
}

function describe({ status, recorded }: Claim): string {
  return recorded === null ? claimStates[status] : `${claimStates[status]}. ${text.recorded} ${recorded}`;
}

export function ClaimSummary({ claims }: { claims: Claim[] }): ReactNode {
  if (claims.length === 0) return null;
  const doubts = (["contradicted", "unsupported"] as const).flatMap((state) => distinct(claims, state));
  return (
    <div className="verdict" data-doubts={doubts.length > 0}>
      <div className="verdict-head">
        <span className="muted">{text.checks}</span>
        {(["supported", "contradicted", "unsupported"] as const).map((state) => {
          const count = distinct(claims, state).length;
          const Icon = ICONS[state];
          if (count === 0) return null;
          return (
            <span key={state} className={state}>
              <Icon />
              {claimCounts[state](count)}
            </span>
          );
        })}
      </div>
      {doubts.length > 0 && (
        <ul>
          {doubts.map((claim) => (
            <Doubt key={claim.start} claim={claim} />
          ))}
        </ul>
      )}
    </div>
  );
}

/** An id that an answer repeats is one claim, not several. */
function distinct(claims: Claim[], state: Claim["status"]): Claim[] {
  const ofState = claims.filter(({ status }) => status === state);
  return [...new Map(ofState.map((claim) => [[claim.text, claim.evidence_id, claim.recorded].join(), claim])).values()];
}

function Doubt({ claim }: { claim: Claim }): ReactNode {
  const Icon = ICONS[claim.status];
  const kind = claimKinds[claim.kind];
  return (
    <li className={claim.status}>
      <Icon />
      <p>
        <b>
          {!claim.text.toUpperCase().includes(kind) && kind} <q>{claim.text.replace(/[*`]/g, "")}</q>
        </b>{" "}
        <span className="muted">{claimStates[claim.status]}.</span>
        {claim.recorded !== null && (
          <span className="recorded">
            {text.recorded} <span lang="en">{claim.recorded}</span>
          </span>
        )}
      </p>
      {claim.evidence_id !== null && <EvidenceLink id={claim.evidence_id}>{text.seeEvidence}</EvidenceLink>}
    </li>
  );
}
