import { MutationCache, QueryCache, QueryClient, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { json, problemOf } from "./http.ts";

export const ME_PATH = "/v1/me";

/** Answers, kept under their paths. */
export const cache: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: (error, { queryKey }) => queryKey[0] !== ME_PATH && noticeSignOut(error) }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // "always", because a browser with no network at all still reaches a server on its own machine.
    queries: { networkMode: "always", retry: false, staleTime: 15_000 },
    mutations: { networkMode: "always" },
  },
});

export function useGet<Reply>(path: string): UseQueryResult<Reply> {
  return useQuery({ queryKey: [path], queryFn: ({ signal }) => json<Reply>(path, { signal }) });
}

export async function refresh(path: string): Promise<void> {
  await cache.invalidateQueries({ queryKey: [path] });
}

/** Asking again who is signed in makes the app show how to sign in. */
function noticeSignOut(error: Error): void {
  if (problemOf(error).code === "unauthorized") void refresh(ME_PATH);
}
