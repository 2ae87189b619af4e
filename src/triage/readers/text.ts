import { findNicknames } from "../../research/cve/nicknames/in-prose.ts";
import { findIds, idsIn, withPlainIds } from "../ids.ts";
import { messages } from "../messages.ts";
import { hostsIn, opensWithLabel, withListsInline } from "./hosts.ts";
import type { Reader, Sink } from "./reader.ts";

/** A longer text is a log or a dump, and not what a person wrote. */
const MAX_CHARS_WITH_NICKNAMES = 200_000;
const MAX_HOSTS_NAMED = 10;
/** Markdown's, Jira's and nmap's. */
const HEADING = /^(?:#{1,6}|h[1-6]\.|Nmap scan report for) .{1,200}$/m;
const BEFORE_HEADING = new RegExp(`(?=${HEADING.source})`, "m");

/** Ids and hosts that the text puts together. */
interface Group {
  ids: string[];
  hosts: string[];
}

/** The ids that the nicknames of a sentence stand for, each where it is named. */
type NicknameReader = (sentence: string) => { start: number; ids: string[] }[];

/** A mail's body, a ticket, a chat or a bare list. */
export const plainText: Reader<string> = {
  format: "text",
  recognises: () => true,

  read(text, sink) {
    const groups = groupsIn(text, nicknameReader(text, sink));
    const ids = new Set(groups.flatMap((group) => group.ids));
    const loose = new Set(groups.flatMap((group) => (group.ids.length === 0 ? group.hosts : [])));
    // A text about one vulnerability names no host for any other reason.
    if (ids.size === 1) groups.push({ ids: [...ids], hosts: [...loose] });
    const tied = new Set(groups.flatMap((group) => (group.ids.length > 0 ? group.hosts : [])));
    const untied = [...loose].filter((host) => !tied.has(host));
    addGroups(groups, sink);
    if (tied.size > 0) sink.note(messages.hosts_from_prose());
    if (untied.length > 0)
      sink.note(messages.hosts_untied({ count: untied.length, hosts: untied.slice(0, MAX_HOSTS_NAMED) }));
  },
};

/** The words around a table, whose ids are not to be lost. */
export function readProse(text: string, sink: Sink): void {
  addGroups(
    groupsIn(text, () => []),
    sink,
  );
}

function addGroups(groups: readonly Group[], sink: Sink): void {
  for (const { ids, hosts } of groups) if (ids.length > 0) sink.add({ ids, assets: hosts });
}

/** A name such as Log4Shell stands for its ids, unless the text gives one of them itself. */
function nicknameReader(text: string, sink: Sink): NicknameReader {
  if (text.length > MAX_CHARS_WITH_NICKNAMES) return () => [];
  const written = new Set(idsIn(text));
  return (sentence) =>
    findNicknames(sentence).map(({ nickname: { name, ids }, start }) => {
      const given = ids.filter((id) => written.has(id));
      if (given.length > 0) return { start, ids: given };
      sink.note(messages.nickname_read({ name, ids }));
      return { start, ids };
    });
}

/** What a heading names goes to whatever lacks it below, up to the next heading. */
function groupsIn(text: string, nicknamed: NicknameReader): Group[] {
  return withListsInline(withPlainIds(text))
    .split(BEFORE_HEADING)
    .flatMap((section) => {
      const [head] = groupsOfSentence(HEADING.exec(section)?.[0] ?? "", nicknamed);
      const groups = paragraphsOf(section).flatMap((paragraph) => {
        const sentences = paragraph.split(/\n|(?<=[.;!?]) (?=[A-Z])/).filter((sentence) => /\w/.test(sentence));
        return paired(sentences.flatMap((sentence) => groupsOfSentence(sentence, nicknamed)));
      });
      if (!head) return groups;
      return groups.map(({ ids, hosts }) => ({
        ids: ids.length > 0 ? ids : head.ids,
        hosts: hosts.length > 0 ? hosts : head.hosts,
      }));
    });
}

/** A paragraph goes on over a blank line after a colon. "Hosts:" on its own goes with the ids after it or before it. */
function paragraphsOf(text: string): string[] {
  const blocks = text.split(/\n[> \t]*\n+/);
  const isHostList = (block: string): boolean => opensWithLabel(block) && idsIn(block).length === 0;
  const doHostsLead = isHostList(blocks.find((block) => opensWithLabel(block) || idsIn(block).length > 0) ?? "");
  const paragraphs: string[] = [];
  for (const [at, block] of blocks.entries()) {
    const above = blocks[at - 1] ?? "";
    const goesOn = /:\** *$/.test(above.slice(-10)) || isHostList(doHostsLead ? above : block);
    paragraphs.push(goesOn ? `${paragraphs.pop() ?? ""}\n${block}` : block);
  }
  return paragraphs;
}

/** "A on h1, B on h2" is two groups, and "A and B on h1" is one. */
function groupsOfSentence(sentence: string, nicknamed: NicknameReader): Group[] {
  const ids = Array.from(findIds(sentence), ({ id, start }) => ({ start, ids: [id], hosts: [] }));
  const hosts = hostsIn(sentence).map(({ host, start }) => ({ start, ids: [], hosts: [host] }));
  const written = new Set(ids.flatMap((found) => found.ids));
  const named = nicknamed(sentence)
    .map(({ start, ids }) => ({ start, ids: ids.filter((id) => !written.has(id)), hosts: [] }))
    .filter(({ ids }) => ids.length > 0);
  return paired([...ids, ...named, ...hosts].sort((a, b) => a.start - b.start));
}

/**
 * Joins each run of ids to the run of hosts after it, or each run of hosts to the ids after it, whichever kind comes
 * first. A piece that has both kinds is complete, and takes nothing from the pieces before it.
 */
function paired(pieces: readonly Group[]): Group[] {
  const groups: Group[] = [];
  let leader: keyof Group = "ids";
  for (const piece of pieces) {
    const kind = piece.hosts.length === 0 ? "ids" : piece.ids.length === 0 ? "hosts" : "both";
    const open = groups.at(-1);
    const isComplete = open !== undefined && open.ids.length > 0 && open.hosts.length > 0;
    if (open && kind !== "both" && !(isComplete && kind === leader)) {
      for (const item of piece[kind]) open[kind].push(item);
    } else {
      groups.push({ ids: [...piece.ids], hosts: [...piece.hosts] });
      leader = kind === "both" ? "ids" : kind;
    }
  }
  return groups;
}
