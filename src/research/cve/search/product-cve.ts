import { joined, type Message, worded } from "../../../core/message.ts";
import type { ProductRecord } from "../product/records.ts";
import { withSoundFixes } from "../record/fixes.ts";
import type { ShortCve } from "../schema.ts";
import { shortCve } from "../short.ts";
import type { Judgement } from "../verdict/assess.ts";
import { messages } from "./messages.ts";

const MAX_RANGES_SHOWN = 10;

/** A record as a product's list shows it. `how` says how it got there, if not by its ranges or its KEV entry. */
export function productCve(record: ProductRecord, judgement?: Judgement, how?: Message): ShortCve {
  const { facts, rows } = record;
  const shown = judgement?.affected ?? withSoundFixes(rows);
  const more = shown.length - MAX_RANGES_SHOWN;
  const notes = [
    how ?? (rows.length === 0 && kevMatchNote(record)),
    judgement?.note,
    judgement?.verdict === "affected" && namesNoVersions(judgement) && messages.names_no_versions(),
    more > 0 && messages.more_ranges({ count: more }),
  ].filter((note) => !!note);
  return {
    ...shortCve(facts, record),
    ...(judgement && { verdict: judgement.verdict }),
    affected: shown.slice(0, MAX_RANGES_SHOWN),
    ...(notes.length > 0 && worded("note", joined(...notes))),
  };
}

/** NVD files a record under all versions of a product when it knows none, and seldom comes back to it. */
export function namesNoVersions({ affected = [] }: Pick<ShortCve, "affected">): boolean {
  return affected.every(({ source, bounds }) => source === "nvd" && Object.keys(bounds ?? {}).length === 0);
}

export function kevMatchNote({ facts, isKevOnly }: Pick<ProductRecord, "facts" | "isKevOnly">): Message {
  return isKevOnly ? messages.kev_only() : messages.matched_by_kev({ has_other_products: facts.affected.length > 0 });
}
