import { listen } from "../support/http.ts";

/** SearXNG's JSON answer. Change `state` to change it; `state.queries` holds what was asked. */
export async function fakeSearxng(results: { url: string; title?: string; content?: string }[] = []) {
  const state = { results, status: 200, unresponsive: [] as string[][], queries: [] as string[] };
  const server = await listen((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://search");
    if (pathname !== "/search") return response.writeHead(404).end();
    if (!searchParams.get("q")) return response.writeHead(400).end('{"error":"No query"}');
    if (searchParams.get("format") !== "json") return response.end("<html></html>");
    state.queries.push(searchParams.get("q"));
    response.writeHead(state.status, { location: "/elsewhere" });
    response.end(JSON.stringify({ results: state.results, unresponsive_engines: state.unresponsive }));
  });
  return { ...server, state };
}
