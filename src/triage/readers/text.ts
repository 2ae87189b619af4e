import { nicknamesIn } from "../../research/cve/nicknames/in-prose.ts";
import { findIds, idsIn, withPlainIds } from "../ids.ts";
import { messages } from "../messages.ts";
import { hostsIn } from "./hosts.ts";
import type { Reader, Sink } from "./reader.ts";

/** A longer text is a log or a dump, and not what a person wrote. */
const MAX_CHARS_WITH_NICKNAMES = 200_000;
const MAX_HOSTS_NAMED = 10;

/** Ids and hosts that the text puts together. */
interface Group {
  ids: string[];
  hosts: string[];
}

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
function nicknameReader(text: string, sink: Sink): (sentence: string) => string[] {
  if (text.length > MAX_CHARS_WITH_NICKNAMES) return () => [];
  const written = new Set(idsIn(text));
  return (sentence) =>
    nicknamesIn(sentence).flatMap(({ name, ids }) => {
      const given = ids.filter((id) => written.has(id));
      if (given.length > 0) return given;
      sink.note(messages.nickname_read({ name, ids }));
      return ids;
    });
}

function groupsIn(text: string, nicknamed: (sentence: string) => string[]): Group[] {
  return withPlainIds(text)
    .split(/\n[> \t]*\n+/)
    .flatMap((paragraph) => {
      const sentences = paragraph.split(/\n|(?<=[.;!?]) (?=[A-Z])/).filter((sentence) => /\w/.test(sentence));
      return paired(sentences.flatMap((sentence) => groupsOfSentence(sentence, nicknamed)));
    });
}

/** "A on h1, B on h2" is two groups, and "A and B on h1" is one. */
function groupsOfSentence(sentence: string, nicknamed: (sentence: string) => string[]): Group[] {
  const ids = Array.from(findIds(sentence), ({ id, start }) => ({ start, ids: [id], hosts: [] }));
  const hosts = hostsIn(sentence).map(({ host, start }) => ({ start, ids: [], hosts: [host] }));
  const named = nicknamed(sentence).filter((id) => !ids.some((found) => found.ids[0] === id));
  const pieces = [...ids, ...hosts].sort((a, b) => a.start - b.start);
  return paired(named.length > 0 ? [{ ids: named, hosts: [] }, ...pieces] : pieces);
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
