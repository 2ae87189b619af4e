import { splitSpecifier, whyNotReleased } from "./npm-specifier.ts";
import { contentLines, type Entry, entryOf, type Reader, Unreadable } from "./reader.ts";

interface Block {
  specifier: string;
  line: number;
  fields: Map<string, string>;
}

export const yarnClassic: Reader = {
  format: "yarn.lock (classic)",
  fileName: /^yarn\.lock$/i,
  content: /^# yarn lockfile v1/m,

  read(text) {
    const blocks: Block[] = [];
    for (const { text: content, line } of contentLines(text, /^\s*#.*/)) {
      const specifier = /^"?(@?[^\s"@]+(?:@[^",]*)?)(?:[",].*)?:$/.exec(content)?.[1];
      const block = blocks.at(-1);
      if (specifier !== undefined) blocks.push({ specifier, line, fields: new Map() });
      else if (!block || !/^\s/.test(content)) throw new Unreadable("A package's heading was expected.", line);
      const [, key, value = ""] = /^(?: {2}|\t)"?(version|resolved|name)"?:? +"?([^"]*)"?$/.exec(content) ?? [];
      if (key) block?.fields.set(key, value);
    }
    return blocks.map(toEntry);
  },
};

function toEntry({ specifier, line, fields }: Block): Entry {
  const [asked, range] = splitSpecifier(specifier);
  if (!fields.has("version")) throw new Unreadable(`${asked} has no version.`, line);
  // "other@npm:demo@^1.0.0" installs demo under another name.
  const aliased = /^npm:[@a-z]/i.test(range) ? splitSpecifier(range.slice(4))[0] : undefined;
  return entryOf("npm", {
    name: fields.get("name") ?? aliased ?? asked,
    version: fields.get("version"),
    reason: whyNotReleased(range) ?? whyNotReleased(fields.get("resolved")),
    at: line,
  });
}
