import { contentLines, type Entry, entryOf, REASONS, type Reader, Unreadable } from "./reader.ts";

/** The sections that list gems, each with the reason why its gems are not checked. */
const SOURCES = new Map([
  ["GEM", undefined],
  ["GIT", REASONS.git],
  ["PATH", REASONS.local],
  ["PLUGIN SOURCE", REASONS.url],
]);

// What follows a hyphen is the platform, as in "nokogiri (1.15.4-x86_64-linux)".
const GEM = /^ {4}(\S+) \(([^\s)-]+)(?:-[^)]+)?\)$/;
const SETTING_OR_DEPENDENCY = /^ {2}\w+:|^ {6}\S/;

export const gemfileLock: Reader = {
  format: "Gemfile.lock",
  fileName: /^((.*\.)?Gemfile.*\.lock|gems\.locked)$/i,
  content: /^(GEM|GIT|PATH)\n {2}(remote|specs):/m,

  read(text) {
    const entries: Entry[] = [];
    let section: string | undefined;
    for (const { text: content, line } of contentLines(text, /^\s*#.*/)) {
      if (/^[A-Z][A-Z ]+$/.test(content)) section = content;
      else if (section === undefined || !/^\s/.test(content)) {
        throw new Unreadable("A section's heading, such as GEM, was expected.", line);
      } else if (SOURCES.has(section) && !SETTING_OR_DEPENDENCY.test(content)) {
        const [, name, version] = GEM.exec(content) ?? [];
        if (!name) throw new Unreadable("A gem and its version, indented by four spaces, were expected.", line);
        entries.push(entryOf("RubyGems", { name, version, reason: SOURCES.get(section), at: line }));
      }
    }
    return entries;
  },
};
