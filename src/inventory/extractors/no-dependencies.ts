import { isPassedOver, passedOver } from "../passed-over-messages.ts";
import type { Extractor } from "./extractor.ts";

/**
 * For a lockfile that its package manager keeps whole. One that bears the format's marks and lists nothing from outside
 * is that of a project with no dependencies. A file that a failed command left empty has no such marks.
 */
export function mayHaveNoDependencies(extractor: Extractor): Extractor {
  return {
    ...extractor,
    extract(text) {
      const entries = extractor.extract(text);
      const hasNone = entries.every((entry) => "reason" in entry && isPassedOver(entry.reason.code));
      if (!hasNone || !extractor.content.test(text)) return entries;
      return [{ name: extractor.format.replace(/ \(.*/, ""), reason: passedOver.no_dependencies(), at: 1 }, ...entries];
    },
  };
}
