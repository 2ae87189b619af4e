import type { Message } from "../../../core/message.ts";
import type { Doubt } from "../../../core/outcome.ts";
import { NO_UPGRADE, type Upgrade } from "../../../core/upgrade.ts";
import type { Affected } from "../schema.ts";
import { judge } from "./judge.ts";
import { messages } from "./messages.ts";

/** A product at a version, as it was asked about. */
export interface Installed {
  /** "openbsd:openssh". */
  product: string;
  version: string;
  /** The edition, target software and hardware that a CPE or the question's words gave, in lower case. */
  editions: readonly string[];
}

/** A record that names the product, with its rows for that product. It has none if only its KEV entry names it. */
export interface Candidate {
  id: string;
  rows: readonly Affected[];
}

export interface Judgement {
  verdict: "affected" | "unknown";
  /** The rows that decided it. */
  affected: Affected[];
  note?: Message;
}

export interface Assessment extends Upgrade {
  /** The version as it was compared. */
  version: string;
  /** By id. A record that does not affect the version is left out. */
  judgements: Map<string, Judgement>;
  doubts: Doubt[];
  notes: Message[];
}

/** Judges one version against every record of its product. */
export function assess({ version }: Installed, candidates: readonly Candidate[]): Assessment {
  const judgements = new Map<string, Judgement>();
  for (const { id, rows } of candidates) {
    const judgement = judge(rows, version);
    if (judgement) judgements.set(id, judgement);
  }
  const count = [...judgements.values()].filter(({ verdict }) => verdict === "unknown").length;
  const doubts = count > 0 ? [{ reason: messages.not_compared({ count }), next: messages.read_records() }] : [];
  return { version, judgements, doubts, notes: [], ...NO_UPGRADE };
}
