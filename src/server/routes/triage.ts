import pLimit from "p-limit";
import { MIB } from "../../core/limits.ts";
import type { Tool } from "../../core/tool.ts";
import type { Guards } from "../../tools/invoke.ts";
import { MAX_TEXT_CHARS } from "../../triage/limits.ts";
import type { Call, Route } from "../route.ts";
import { toolRoute } from "../tool-route.ts";

const LARGE_BODY_BYTES = 4 * MIB;

export function triageRoutes({ tools }: { tools: { direct: Tool } }, guards: Guards): Route[] {
  const route = toolRoute(guards, {
    method: "POST",
    path: "/v1/triage",
    summary: "Rank the ids in a mail, a ticket or a scanner's export",
    tool: tools.direct,
    // An export grows when its quotes and line breaks are escaped as JSON.
    maxBodyBytes: MAX_TEXT_CHARS * 1.25,
  });
  // A body is in memory several times over while it is ranked. Until its turn, a large one is left unread.
  const inTurn = pLimit(1);
  return [{ ...route, handle: (call) => (isSmall(call) ? route.handle(call) : inTurn(route.handle, call)) }];
}

/** One that states no length may have any. */
function isSmall({ http }: Call): boolean {
  return Number(http.req.header("content-length")) <= LARGE_BODY_BYTES;
}
