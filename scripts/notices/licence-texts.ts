import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Package } from "./packages.ts";
import type { LicenceText } from "./work.ts";

const LICENCE_FILE = /^(licen[cs]e|copying|unlicense)([.-](?![cm]?[jt]s$|d\.ts$).*)?$/i;
const NOTICE_FILE = /^(notice|third[_-]?party[_-]?(notice|licen[cs]e)s?)(\.(txt|md))?$/i;
/** The "License" section of a README, up to the next heading. */
const README_SECTION = /^#+ *licen[cs]e\b.*\n([\s\S]*?)(?=^#+ |$(?![\s\S]))/im;
const COMMENT = /^[ \t]*\/\*[\s\S]*?\*\/|(?:^[ \t]*\/\/.*\n)+/gm;
const COPYRIGHT = /[Cc]opyright:? ?(\([cC]\)|©|\d{4})|Copyright [A-Z]|\([cC]\) \d{4}|\bMIT License\b/;

/** A text from the `texts` folder, or nothing when there is none of that name. */
export function storedText(name: string): LicenceText[] {
  const path = new URL(`texts/${encodeURIComponent(name)}.txt`, import.meta.url);
  return existsSync(path) ? [{ title: name, text: readFileSync(path, "utf8") }] : [];
}

/** The licence as the package itself gives it: in its licence files or, failing those, in full in its README. */
export function ownLicence(found: Package): LicenceText[] {
  const files = filesNamed(LICENCE_FILE, found.folder, ["."]);
  if (files.length > 0) return files;
  return filesNamed(/^readme(\.md)?$/i, found.folder, ["."]).flatMap(({ title, text }) => {
    const section = README_SECTION.exec(text)?.[1] ?? "";
    return /\bwarrant/i.test(section) ? [{ title: `The licence in ${title}`, text: section }] : [];
  });
}

/** Its NOTICE files, the licences of the subfolders that were shipped, and the credits that minifying takes out. */
export function otherNotices({ folder, sources }: Package): LicenceText[] {
  const subfolders = [...new Set([...sources.keys()].flatMap(foldersAbove))].sort();
  const credits = [...sources.values()]
    .filter((text) => COPYRIGHT.test(text))
    .flatMap((text) => text.match(COMMENT) ?? [])
    .filter((comment) => COPYRIGHT.test(comment))
    .map((comment) => comment.trim());
  return [
    ...filesNamed(NOTICE_FILE, folder, [".", ...subfolders]),
    ...filesNamed(LICENCE_FILE, folder, subfolders),
    ...(credits.length > 0 ? [{ title: "Credits in its code", text: [...new Set(credits)].sort().join("\n\n") }] : []),
  ];
}

function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? [] : [folder, ...foldersAbove(folder)];
}

function filesNamed(pattern: RegExp, root: string, folders: string[]): LicenceText[] {
  return folders.flatMap((folder) =>
    readdirSync(join(root, folder), { withFileTypes: true })
      .filter((entry) => entry.isFile() && pattern.test(entry.name))
      .map(({ name }) => posix.join(folder, name))
      .sort()
      .map((title) => ({ title, text: readFileSync(join(root, title), "utf8") })),
  );
}
