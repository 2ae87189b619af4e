import type { Probe } from "../core/check.ts";
import { unavailable } from "../core/problem.ts";
import { sourcesMessage } from "../core/source.ts";
import { OPERATOR_ID, type Tool } from "../core/tool.ts";
import { directCaller } from "./direct-caller.ts";
import { type Guards, invoke } from "./invoke.ts";
import { messages } from "./messages.ts";
import type { ResearchTool } from "./outputs.ts";

/** IANA keeps this site for just such use. */
const EXAMPLE_PAGE = "https://example.com/";

export function readerProbe(tool: ResearchTool<"read_url">, guards: Guards): Probe {
  return {
    service: "example.com",
    passes: async (signal) => /example/i.test((await call(tool, { url: EXAMPLE_PAGE }, signal, guards)).text),
  };
}

/** One search for a fixed, neutral phrase, whose entries are never shown. Only indexes that the operator enabled. */
export function darkwebProbe(tool: ResearchTool<"darkweb_search">, guards: Guards): Probe {
  return {
    service: messages.darkweb_indexes(),
    async passes(signal) {
      const { sources } = await call(tool, { query: "tor project", max_results: 1 }, signal, guards);
      const failed = sources.filter(({ status }) => status === "failed");
      if (failed.length > 0) throw unavailable(sourcesMessage(failed));
      return true;
    },
  };
}

function call<Output>(tool: Tool<unknown, Output>, raw: object, signal: AbortSignal, guards: Guards): Promise<Output> {
  return invoke(tool, raw, directCaller(OPERATOR_ID, [tool], signal), guards);
}
