import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { escapeUTF8 } from "entities/escape";
import { listen } from "../support/http.ts";

/** A valid v3 onion host whose key is one byte repeated, so that no real site has it. */
export function onionHost(byte: number): string {
  const key = Buffer.alloc(32, byte);
  const version = Buffer.from([3]);
  const checksum = createHash("sha3-256").update(".onion checksum").update(key).update(version).digest();
  const bits = [...key, ...checksum.subarray(0, 2), ...version].map((part) => part.toString(2).padStart(8, "0"));
  const digits = bits.join("").match(/.{5}/g)!;
  return `${digits.map((digit) => "abcdefghijklmnopqrstuvwxyz234567"[Number.parseInt(digit, 2)]).join("")}.onion`;
}

export const md5 = (text: string) => createHash("md5").update(text).digest("hex");

interface Entry {
  url: string;
  title?: string;
  snippet?: string;
}

/** Ahmia's pages, token and limits. Change `state` to change what it answers. */
export async function fakeAhmia(entries: Entry[] = []) {
  const state = {
    entries,
    token: "09af3d",
    banned: md5("none.onion"),
    /** In place of a result page: a status, the page of its abuse filter, or any other HTML. */
    answer: undefined as number | "refusal" | { html: string } | undefined,
    queries: [] as string[],
  };
  const server = await listen((request, response) => {
    const url = new URL(request.url, "http://index");
    const form = `<form id="searchForm"><input type="search" name="q"><input type="hidden" name="4be1c7" value="${state.token}"></form>`;
    const send = (text: string) =>
      request.headers["accept-encoding"]?.includes("gzip")
        ? response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(text))
        : response.end(text);
    if (/python|wget/i.test(request.headers["user-agent"] ?? "")) return response.writeHead(403).end();
    if (url.pathname === "/") return send(form);
    if (url.pathname === "/blacklist/banned/") return send(`${state.banned}\n`);
    if (url.pathname !== "/search/") return response.writeHead(404).end();
    const query = url.searchParams.get("q");
    const { answer } = state;
    if (url.searchParams.get("4be1c7") !== state.token) return response.writeHead(302, { location: "/" }).end();
    if (query.length > 100 || query.split(" ").length > 10) return response.writeHead(400).end();
    state.queries.push(query);
    if (typeof answer === "number") return response.writeHead(answer, { location: "/" }).end();
    if (answer === "refusal")
      return response.end(`<div id="default-target"><li class="result" style="">Help</li></div>`);
    send(form + (answer?.html ?? resultPage(query, state.entries)));
  });
  return { ...server, state };
}

function resultPage(query: string, entries: Entry[]): string {
  if (entries.length === 0) return `<p id="noResults">Nothing found.</p>`;
  const items = entries.map(
    ({ url, title = "Notice", snippet = "No description provided" }) => `<li class="result">
      <h4><a href="/search/redirect?search_term=${escapeUTF8(query)}&redirect_url=${escapeUTF8(url)}"> ${escapeUTF8(title)} </a></h4>
      <p>${escapeUTF8(snippet)}</p><cite>${new URL(url).host}</cite></li>`,
  );
  return `<div class="resultsSubheader">${entries.length}</div><ol class="searchResults">${items.join("")}</ol>`;
}
