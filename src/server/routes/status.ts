import { jsonResponse, type Route } from "../route.ts";
import { Status } from "../schema.ts";

export function statusRoutes(status: () => Promise<Status>): Route[] {
  return [
    {
      method: "GET",
      path: "/v1/status",
      summary: "The age of each mirror, the progress of a sync, and what works",
      response: Status,
      handle: async () => jsonResponse(await status()),
    },
  ];
}
