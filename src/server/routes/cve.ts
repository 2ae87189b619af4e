import type { Tool } from "../../core/tool.ts";
import type { Guards } from "../../tools/invoke.ts";
import type { Route } from "../route.ts";
import { toolRoute } from "../tool-route.ts";

export function cveRoutes({ tools }: { tools: { lookup: Tool; search: Tool } }, guards: Guards): Route[] {
  return [
    toolRoute(guards, { method: "GET", path: "/v1/cve/search", summary: "Search CVEs", tool: tools.search }),
    toolRoute(guards, { method: "GET", path: "/v1/cve/:id", summary: "One CVE record", tool: tools.lookup }),
  ];
}
