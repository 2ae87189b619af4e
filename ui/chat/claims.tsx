import { ChevronDown, ChevronUp, CircleDashed, CircleEqual, CircleHelp, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import type { Turn } from "../../src/chat/protocol.ts";
import type { Claim } from "../../src/claims/claim.ts";
import { EvidenceLink } from "../evidence/link.tsx";
import { visible } from "../i18n/format.ts";
import type { MarkedPiece } from "../markdown/render.tsx";
import { claimCounts, claimKinds, claimStates, text } from "./text.ts";

/** No tick for a supported claim, which may well be that something is affected. */
const ICONS = { supported: CircleEqual, contradicted: CircleX, unsupported: CircleHelp };

const STATES = ["supported", "contradicted", "unsupported"] as const;

/** Each state has its own kind of underline and its own words, so that none rests on colour. */
export function ClaimMark({ claim, text: piece, endsRange, isInLink }: MarkedPiece & { claim: Claim }): ReactNode {
  const { status, evidence_id } = claim;
  // An address that may not be opened must not seem to open.
  const staysText = isInLink || claim.kind === "url";
  const look = { className: `claim ${status}`, "data-kind": claim.kind, title: describe(claim) };
  return (
    <>
      {evidence_id === null || staysText ? (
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

function describe(claim: Claim): string {
  return claim.recorded === null ? stateOf(claim) : `${stateOf(claim)}. ${text.recorded} ${claim.recorded}`;
}

/** An unsupported value that has a record beside it may well be in some result, though of something else. */
function stateOf({ status, recorded }: Claim): string {
  return status === "unsupported" && recorded !== null ? text.notBorneOut : claimStates[status];
}

/** Grey and never a link, so that it cannot pass for a supported claim. */
export function UncheckedMark({ text: piece, endsRange }: MarkedPiece): ReactNode {
  return (
    <>
      <span className="unchecked" title={text.uncheckedMark}>
        {piece}
      </span>
      {endsRange && <span className="unseen"> ({text.uncheckedMark})</span>}
    </>
  );
}

interface SummaryProps {
  turn: Pick<Turn, "claims" | "unchecked">;
  showsUnchecked: boolean;
  onShowUnchecked(shows: boolean): void;
  /** What can be done about the doubts. */
  children?: ReactNode;
}

export function ClaimSummary({
  turn: { claims, unchecked },
  showsUnchecked,
  onShowUnchecked,
  children,
}: SummaryProps): ReactNode {
  if (claims.length === 0 && unchecked?.length === 0) return null;
  const groups = STATES.map((state) => ({ state, members: distinct(claims, state) }));
  const doubts = groups.flatMap(({ state, members }) => (state === "supported" ? [] : members));
  return (
    <div className="verdict" data-doubts={doubts.length > 0}>
      <div className="verdict-head">
        <span className="muted">{text.checked(groups.flatMap(({ members }) => members).length)}</span>
        {groups.map(({ state, members }) => {
          const Icon = ICONS[state];
          if (members.length === 0) return null;
          return (
            <span key={state} className={state}>
              <Icon />
              {claimCounts[state](members.length)}
            </span>
          );
        })}
        {unchecked?.length ? (
          <button type="button" aria-expanded={showsUnchecked} onClick={() => onShowUnchecked(!showsUnchecked)}>
            <CircleDashed />
            {text.unchecked(unchecked.length)}
            {showsUnchecked ? <ChevronUp /> : <ChevronDown />}
          </button>
        ) : (
          <span className="muted">{unchecked ? text.unchecked(0) : text.uncounted}</span>
        )}
      </div>
      {showsUnchecked && (
        <p className="unchecked-values">
          <span className="muted">{text.uncheckedLead}</span>
          {unchecked?.map((value) => (
            <span key={value.start} className="unchecked">
              {plain(value.text)}
            </span>
          ))}
        </p>
      )}
      {doubts.length > 0 && (
        <ul>
          {doubts.map((claim) => (
            <Doubt key={claim.start} claim={claim} />
          ))}
        </ul>
      )}
      {children}
    </div>
  );
}

function plain(markdown: string): string {
  return visible(markdown.replace(/[*`]/g, "").replace(/\s+/g, " "));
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
          {!claim.text.toUpperCase().includes(kind) && kind} <q>{plain(claim.text)}</q>
        </b>{" "}
        <span className="muted">{stateOf(claim)}.</span>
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
