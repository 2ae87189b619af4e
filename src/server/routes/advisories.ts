import type { Tool } from "../../core/tool.ts";
import type { Guards } from "../../tools/invoke.ts";
import type { Route } from "../route.ts";
import { toolRoute } from "../tool-route.ts";

export function advisoriesRoutes({ tools }: { tools: { query: Tool; record: Tool } }, guards: Guards): Route[] {
  const summary = "The known vulnerabilities of a package";
  return [
    toolRoute(guards, { method: "POST", path: "/v1/advisories/query", summary, tool: tools.query }),
    toolRoute(guards, { method: "GET", path: "/v1/advisories/:id", summary: "One advisory", tool: tools.record }),
  ];
}
