import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Status } from "../../src/server/schema.ts";
import { json } from "../api/http.ts";

const WHILE_SYNCING_MS = 1500;
const OTHERWISE_MS = 30_000;

export function useStatus(): UseQueryResult<Status> {
  return useQuery({
    queryKey: ["/v1/status"],
    queryFn: ({ signal }) => json<Status>("/v1/status", { signal }),
    refetchInterval: ({ state }) => (state.data?.sync.running ? WHILE_SYNCING_MS : OTHERWISE_MS),
  });
}
