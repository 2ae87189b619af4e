import { invalidInput, messageOf } from "../../core/problem.ts";
import { packageOfPurl } from "../../versions/purl.ts";
import { contentLines, type Entry, entryOf, type Place, type Reader, Unreadable } from "./reader.ts";

/** One package URL on each line. */
export const purlList: Reader = {
  format: "list of purls",
  fileName: /(^|[._-])purls(\.txt)?$/i,
  content: /^[ \t]*"?pkg:\S+[ \t]*(#.*)?$/im,

  read: (text) =>
    contentLines(text, /(^|\s)#.*/).map(({ text: content, line }) => {
      try {
        // A spreadsheet saves a single column with quotes around some cells.
        return entryOfPurl(content.trim().replace(/^"(.*)"$/, "$1"), line);
      } catch (error) {
        throw new Unreadable(messageOf(error), line);
      }
    }),
};

/** Throws `invalid_input` for text that is no package URL. */
export function entryOfPurl(purl: string, at: Place, statedVersion?: string | null): Entry {
  if (/\S[\s,;]+pkg:/i.test(purl)) throw invalidInput("Give each package URL by itself.");
  const { type, ecosystem, name, version } = packageOfPurl(purl);
  if (ecosystem === null) return { name, reason: `vigia has no advisory data for packages of type ${type}.`, at };
  return entryOf(ecosystem, { name, version: version ?? statedVersion, at });
}
