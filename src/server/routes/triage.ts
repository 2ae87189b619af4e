import type { Tool } from "../../core/tool.ts";
import type { Guards } from "../../tools/invoke.ts";
import { MAX_TEXT_CHARS } from "../../triage/limits.ts";
import type { Route } from "../route.ts";
import { toolRoute } from "../tool-route.ts";

export function triageRoutes({ tools }: { tools: { direct: Tool } }, guards: Guards): Route[] {
  return [
    toolRoute(guards, {
      method: "POST",
      path: "/v1/triage",
      summary: "Rank the ids in a mail, a ticket or a scanner's export",
      tool: tools.direct,
      // An export grows when its quotes and line breaks are escaped as JSON.
      maxBodyBytes: MAX_TEXT_CHARS * 1.25,
    }),
  ];
}
