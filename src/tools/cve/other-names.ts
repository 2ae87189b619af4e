import type { Message } from "../../core/message.ts";
import { invalidInput } from "../../core/problem.ts";
import { excerpt } from "../../core/text.ts";
import type { AdvisoryIndex } from "../../research/advisories/records/advisory-index.ts";
import { cveIn, parseAdvisoryId } from "../../research/advisories/records/id.ts";
import type { Cves } from "../../research/cve/cves.ts";
import { messages as toolMessages } from "../messages.ts";
import { messages } from "./messages.ts";

const MAX_IDS_NAMED = 20;

/** The one CVE that an advisory's id or a nickname stands for. Where there is no such one, it throws the next step. */
export async function cveCalled(
  typed: string,
  cves: Pick<Cves, "nickname">,
  advisories: () => Promise<Pick<AdvisoryIndex, "find">>,
): Promise<{ id: string; note: Message }> {
  const advisory = parseAdvisoryId(typed);
  const named = advisory ? { name: advisory, ids: await cvesOf(advisory, advisories) } : await cves.nickname(typed);
  if (!named) throw invalidInput(toolMessages.not_a_cve_id({ text: excerpt(typed, 40) }));
  const { name, ids } = named;
  const [id] = ids;
  if (id === undefined) throw invalidInput(messages.advisory_without_cve({ id: name }));
  if (ids.length === 1) return { id, note: messages.stands_for({ name, id }) };
  const shown = ids.slice(0, MAX_IDS_NAMED);
  throw invalidInput(messages.several_cves({ name, ids: shown, more: ids.length - shown.length }));
}

async function cvesOf(id: string, advisories: () => Promise<Pick<AdvisoryIndex, "find">>): Promise<string[]> {
  const spelledOut = cveIn(id);
  if (spelledOut) return [spelledOut];
  const found = (await advisories()).find(id);
  if (!found) throw invalidInput(messages.advisory_not_mirrored({ id }));
  return found.advisory.cves.map((cve) => cve.id);
}
