import type { Tool } from "../../core/tool.ts";
import type { Guards } from "../../tools/invoke.ts";
import type { Route } from "../route.ts";
import { toolRoute } from "../tool-route.ts";

export function kbRoutes({ tools }: { tools: { search: Tool; read: Tool } }, guards: Guards): Route[] {
  return [
    toolRoute(guards, {
      method: "GET",
      path: "/v1/kb/search",
      summary: "Search the knowledge base",
      tool: tools.search,
    }),
    toolRoute(guards, { method: "GET", path: "/v1/kb/:id", summary: "Sections of one document", tool: tools.read }),
  ];
}
