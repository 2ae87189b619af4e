import { createContext, Script } from "node:vm";
import picomatch from "picomatch";
import { SECOND_MS } from "../core/limits.ts";
import { explanationOf, Failure, invalidInput } from "../core/problem.ts";
import { messages } from "./messages.ts";

const MATCH_DEADLINE_MS = 3 * SECOND_MS;

/** A pattern with no slash matches a name at any depth, as in .gitignore. */
export function globMatcher(pattern: string): (relativePath: string) => boolean {
  const matches = picomatch(pattern.includes("/") ? pattern.replace(/^\.\//, "") : `**/${pattern}`, { dot: true });
  return (path) => matches(path);
}

export function compileRegex(pattern: string, ignoreCase: boolean): RegExp {
  // Models often write the flag as other dialects do.
  const source = pattern.replace(/^\(\?i\)/, "");
  try {
    return new RegExp(source, ignoreCase || source !== pattern ? "i" : "");
  } catch (error) {
    throw invalidInput(messages.bad_pattern({ cause: explanationOf(error) }));
  }
}

/** Makes a function that runs a match within a time limit. A pattern can backtrack for ever, and only the VM's watchdog can interrupt that. */
export function boundedMatching(): <T>(work: () => T) => T {
  const context = createContext({});
  const script = new Script("work()");
  return (work) => {
    context.work = work;
    try {
      return script.runInContext(context, { timeout: MATCH_DEADLINE_MS });
    } catch (error) {
      throw new Failure("timeout", messages.slow_pattern(), { cause: error });
    }
  };
}
