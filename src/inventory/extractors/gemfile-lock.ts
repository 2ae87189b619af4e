import { Unreadable } from "../../core/data-file.ts";
import { contentLines, type Entry, type Extractor, entryOf } from "./extractor.ts";
import { whyLocal } from "./local-path.ts";
import { messages } from "./messages.ts";

/** The sections that list gems, each with the reason why its gems are not checked. That of PATH depends on the path. */
const SOURCES = new Map([
  ["GEM", undefined],
  ["GIT", messages.from_git()],
  ["PATH", undefined],
  ["PLUGIN SOURCE", messages.from_url()],
]);

// What follows a hyphen is the platform, as in "nokogiri (1.15.4-x86_64-linux)".
const GEM = /^ {4}(\S+) \(([^\s)-]+)(?:-[^)]+)?\)$/;
const REMOTE = "  remote: ";
const SETTING_OR_DEPENDENCY = /^ {2}\w+:|^ {6}\S/;

export const gemfileLock: Extractor = {
  format: "Gemfile.lock",
  fileName: /^((.*\.)?Gemfile.*\.lock|gems\.locked)$/i,
  content: /^(GEM|GIT|PATH)\n {2}(remote|specs):/m,

  extract(text) {
    const entries: Entry[] = [];
    let section: string | undefined;
    let remote = "";
    for (const { text: content, line } of contentLines(text, /^\s*#.*/)) {
      if (/^[A-Z][A-Z ]+$/.test(content)) section = content;
      else if (section === undefined || !/^\s/.test(content)) {
        throw new Unreadable(messages.gemfile_heading_expected(), line);
      } else if (content.startsWith(REMOTE)) remote = content.slice(REMOTE.length);
      else if (SOURCES.has(section) && !SETTING_OR_DEPENDENCY.test(content)) {
        const [, name, version] = GEM.exec(content) ?? [];
        if (!name) throw new Unreadable(messages.gemfile_gem_expected(), line);
        const reason = section === "PATH" ? whyLocal(remote) : SOURCES.get(section);
        entries.push(entryOf("RubyGems", { name, version, reason, at: line }));
      }
    }
    return entries;
  },
};
