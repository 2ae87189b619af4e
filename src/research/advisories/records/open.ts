import { allWorded, joined, type Message, messageIn, worded } from "../../../core/message.ts";
import { Failure, invalidInput, unavailable } from "../../../core/problem.ts";
import { dateOfAbsence, hasAnswered, type Source } from "../../../core/source.ts";
import { excerpt } from "../../../core/text.ts";
import type { Upstream } from "../../../net/upstream.ts";
import { osvPage } from "../merge.ts";
import type { OsvMirrorReader } from "../mirror.ts";
import type { AdvisoryRecord } from "../schema.ts";
import { combineSources } from "../sources.ts";
import { addExploitation, type Exploitation } from "../urgency.ts";
import type { AdvisoryIndex } from "./advisory-index.ts";
import { assemble, type FoundAdvisory, recordsOpenedBy, standing } from "./assemble.ts";
import { cveIn, parseAdvisoryId } from "./id.ts";
import { messages } from "./messages.ts";

export interface AdvisoryRecords {
  /** Throws `not_found` only when OSV's API has said so: a mirror holds some ecosystems, and not all. */
  open(typed: string, signal: AbortSignal): Promise<AdvisoryRecord>;
  /** Whether this id is answered without the network. */
  isMirrored(typed: string): boolean;
}

interface OsvParts {
  database: { mirror: OsvMirrorReader };
  index: AdvisoryIndex;
  api: Upstream;
}

interface Opened extends FoundAdvisory {
  source: Source;
  notes: Message[];
}

/** The rule of the failure that says OSV has no such advisory. */
export const NO_SUCH_ADVISORY = "no_such_advisory";

/** Anyone may publish in OSV's format under a prefix of their own. */
const UNLISTED_ID = /^(?=.{1,200}$)[A-Z][A-Z\d]*-[\w.:-]+$/;

export function advisoryRecords(osv: OsvParts, exploitation: Exploitation): AdvisoryRecords {
  const idOf = (typed: string): string => parseAdvisoryId(typed) ?? typed.trim();
  return {
    isMirrored: (typed) => hasAnswered(osv.index.source()) && osv.index.find(idOf(typed)) !== undefined,

    async open(typed, signal) {
      const id = idOf(typed);
      const { advisory, text, source, notes } = fromMirror(osv, id) ?? (await fromApi(osv, id, signal));
      const sources = [source, ...addExploitation([advisory], exploitation)];
      const details = text();
      const { withdrawn, records } = advisory;
      const allNotes = [
        withdrawn && messages.withdrawn({ id: advisory.id, date: withdrawn.slice(0, 10) }),
        advisory.id.toUpperCase() !== id.toUpperCase() && messages.opened_as({ typed: id, ids: records }),
        details === null && messages.details_not_kept(),
        ...notes,
      ].filter((note): note is Message => Boolean(note));
      return { ...advisory, details, ...allWorded("notes", allNotes), sources };
    },
  };
}

function fromMirror({ index, database: { mirror } }: OsvParts, id: string): Opened | undefined {
  const source = index.source();
  const found = hasAnswered(source) ? index.find(id) : undefined;
  if (!found) return undefined;
  if (cveIn(id) === id) return { ...found, source, notes: [messages.only_mirrored({ ecosystems: namesIn(mirror) })] };
  // Another ecosystem's age or faults say nothing about this record.
  const own = new Set(found.advisory.affected.map(({ ecosystem }) => ecosystem.split(":")[0]));
  const sources = mirror.ecosystems().flatMap((ecosystem) => (own.has(ecosystem.name) ? ecosystem.source : []));
  return { ...found, source: combineSources(sources) ?? source, notes: [] };
}

function namesIn(mirror: OsvMirrorReader): string[] {
  return mirror.ecosystems().map(({ name }) => name);
}

async function fromApi(osv: OsvParts, id: string, signal: AbortSignal): Promise<Opened> {
  if (!parseAdvisoryId(id) && !UNLISTED_ID.test(id)) throw invalidInput(messages.not_an_id({ typed: excerpt(id, 80) }));
  const { liveRecords } = await import("./live.ts");
  const { records, missed } = await liveRecords(osv.api, id, signal).catch((error: unknown) => {
    if (!(error instanceof Failure) || error.code !== "unavailable") throw error;
    throw unavailable(unknownId(osv, id, error.explanation), { rule: error.rule, cause: error });
  });
  // The API may know an alias that the records themselves do not state.
  const stated = recordsOpenedBy(id, records);
  const [lead, ...rest] = stated.length > 0 ? stated : standing(records);
  if (!lead) {
    const absence = cveIn(id) === id ? messages.none_for_cve({ id }) : messages.no_such_id({ id });
    throw new Failure("not_found", absence, { rule: NO_SUCH_ADVISORY });
  }
  return {
    ...assemble([lead, ...rest], records),
    source: {
      name: "osv",
      status: "ok",
      fetched_at: new Date().toISOString(),
      ...worded("detail", messages.from_api()),
    },
    notes: missed.length > 0 ? [messages.aliases_not_fetched({ ids: missed })] : [],
  };
}

function unknownId(osv: OsvParts, id: string, cause: Message): Message {
  const steps = [...(cveIn(id) === id ? [messages.open_cve({ id })] : []), messages.sync_or_open({ url: osvPage(id) })];
  return messages.id_unknown({ id, mirror: whyNotMirrored(osv, id), cause, next: joined(...steps) });
}

function whyNotMirrored({ index, database: { mirror } }: OsvParts, id: string): Message {
  const source = index.source();
  if (!hasAnswered(source)) return (source.status === "failed" && messageIn(source, "detail")) || messages.no_mirror();
  if (mirror.hasRecord(id)) return messages.not_kept();
  return messages.not_in_mirror({ ecosystems: namesIn(mirror), as_of: dateOfAbsence(source) });
}
