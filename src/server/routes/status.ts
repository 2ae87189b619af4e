import { refused } from "../../core/problem.ts";
import { OPERATOR_ID } from "../../core/tool.ts";
import { messages } from "../messages.ts";
import type { Monitor } from "../monitor.ts";
import { jsonResponse, type Route } from "../route.ts";
import { Status } from "../schema.ts";

export function statusRoutes(status: () => Promise<Status>, monitor: Monitor): Route[] {
  return [
    {
      method: "GET",
      path: "/v1/status",
      summary: "The age of each mirror, the progress of a sync, and what works",
      response: Status,
      handle: async () => jsonResponse(await status()),
    },
    {
      method: "GET",
      path: "/metrics",
      summary: "Prometheus metrics of this process (the operator's key only)",
      keyOnly: true,
      response: ["text/plain"],
      async handle({ principal }) {
        if (principal.userId !== OPERATOR_ID) throw refused("operator_only", messages.metrics_need_operator());
        return monitor.metrics();
      },
    },
  ];
}
