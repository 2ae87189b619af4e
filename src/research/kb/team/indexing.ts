import { explanationOf } from "../../../core/problem.ts";
import { openMirror, type Sqlite } from "../../../store/sqlite.ts";
import { COLLECTION_FORMAT, READING_VERSION } from "../collection-format.ts";
import { compact, removeSource, replaceSource } from "../collection-writer.ts";
import type { Draft, Page, Reading } from "../document.ts";
import { readPages } from "../formats/pages.ts";
import type { Fault } from "../holdings.ts";
import type { KbPaths } from "../paths.ts";
import { KB_DOMAINS } from "../schema.ts";
import { messages } from "./messages.ts";
import { loadTeamSource, type TeamSource, teamFile } from "./store.ts";

/** Makes the index agree with the team's files, and returns those that cannot be read. */
export function indexTeam({ teamFolder, teamIndex }: KbPaths, stamps: ReadonlyMap<string, string>): Fault[] {
  let db: Sqlite;
  try {
    db = openMirror(teamIndex, COLLECTION_FORMAT);
  } catch (error) {
    return [...stamps.keys()].map((source) => ({ source, message: explanationOf(error) }));
  }
  try {
    // What a team removes may be confidential, so it must not linger in free pages.
    db.exec("PRAGMA secure_delete = ON");
    const indexed = db.all<{ id: string; stamp: string }>("SELECT id, stamp FROM sources");
    const removed = indexed.filter(({ id }) => !stamps.has(id));
    for (const { id } of removed) db.transaction(() => removeSource(db, id));
    if (removed.length > 0) compact(db);

    return [...stamps].flatMap(([id, fileStamp]) => {
      const stamp = `${READING_VERSION}:${fileStamp}`;
      if (indexed.some((source) => source.id === id && source.stamp === stamp)) return [];
      try {
        const source = loadTeamSource(teamFolder, id);
        const credit = { id, name: id, license: source.license, attribution: source.attribution };
        replaceSource(db, {
          credit,
          drafts: readTeamSource(source).drafts,
          licenseText: "",
          stamp,
          fetchedAt: source.added_at,
        });
        return [];
      } catch (error) {
        return {
          source: id,
          message: messages.unreadable({ path: teamFile(teamFolder, id), cause: explanationOf(error) }),
        };
      }
    });
  } finally {
    db.close();
  }
}

export function readTeamSource({ files, domains, base_url }: TeamSource): Reading {
  return readPages(new Map(files.map(({ path, text }) => [path, Buffer.from(text)])), {
    domains,
    url: ({ path }) =>
      base_url ? `${base_url.replace(/\/+$/, "")}/${path.split("/").map(encodeURIComponent).join("/")}` : "",
    describe: fromFrontMatter,
  });
}

function fromFrontMatter({ front, fileTitle }: Page): Partial<Draft> {
  const list = (value: unknown): string[] =>
    [value].flat().flatMap((item) =>
      typeof item === "string"
        ? item
            .split(",")
            .map((part) => part.trim())
            .filter(Boolean)
        : [],
    );
  const domains = KB_DOMAINS.filter((domain) =>
    list(front.domains ?? front.domain).some((given) => given.toLowerCase() === domain),
  );
  return {
    ...(domains.length > 0 ? { domains } : {}),
    externalId: list(front.id).find((id) => /\p{L}.*\d/u.test(id)) ?? null,
    tool: list(front.tool)[0] ?? null,
    aliases: list(front.aliases),
    keywords: [fileTitle, ...list(front.tags), ...list(front.keywords)].join(" "),
  };
}
