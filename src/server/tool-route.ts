import type { Tool } from "../core/tool.ts";
import { directCaller } from "../tools/direct-caller.ts";
import { type Guards, invoke } from "../tools/invoke.ts";
import { jsonResponse, type Route } from "./route.ts";

interface ToolRoute<Input, Output> extends Pick<Route, "path" | "summary"> {
  method: "GET" | "POST";
  tool: Tool<Input, Output>;
  maxBodyBytes?: number;
}

/** Serves a tool as it is: arguments from the JSON body, or from the path and query string (`q` is short for `query`). */
export function toolRoute<Input, Output>(
  guards: Guards,
  { tool, maxBodyBytes, ...route }: ToolRoute<Input, Output>,
): Route {
  return {
    ...route,
    [route.method === "GET" ? "query" : "body"]: tool.input,
    response: tool.output,
    async handle({ http, principal, signal, json }) {
      const raw =
        route.method === "GET"
          ? { ...queryArguments(http.req.query()), ...http.req.param() }
          : await json(maxBodyBytes);
      return jsonResponse(await invoke(tool, raw, directCaller(principal.userId, [tool], signal), guards));
    },
  };
}

/** A form sends its blank fields too. */
function queryArguments({ q, ...others }: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries({ query: q ?? "", ...others }).filter(([, value]) => value !== ""));
}
