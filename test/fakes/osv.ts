import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { advisoriesPart } from "../../src/app/advisories.ts";
import { listen } from "../support/http.ts";
import { tempDir } from "../support/temp.ts";

/** "0 <1.2 2.0 <=2.4" is introduced 0, fixed 1.2, introduced 2.0, last affected 2.4. */
export function events(text: string) {
  return text.split(" ").map((word) => {
    if (word.startsWith("<=")) return { last_affected: word.slice(2) };
    return word.startsWith("<") ? { fixed: word.slice(1) } : { introduced: word };
  });
}

export function affects(ecosystem: string, name: string, range: string, fields = {}) {
  return { package: { ecosystem, name }, ranges: [{ type: "ECOSYSTEM", events: events(range) }], ...fields };
}

const TODAY = new Date().setUTCHours(0, 0, 0, 0);

/** Records are dated from today, since a mirror whose newest record is a month old is stale. */
export const daysAgo = (days: number) => new Date(TODAY - days * 86_400_000).toISOString();

export function osvRecord(id: string, affected, fields = {}) {
  return { id, modified: daysAgo(10), summary: `Flaw ${id}`, affected: [affected].flat(), ...fields };
}

export const CRITICAL = { severity: [{ type: "CVSS_V3", score: "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H" }] };
export const MEDIUM = { severity: [{ type: "CVSS_V3", score: "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:L" }] };

/** Writes, or writes again, a folder for `--from`. A record may be `{ id, raw }`, which is saved as that text. */
export async function writeOsv(byEcosystem: Record<string, any[]>, folder = tempDir()): Promise<string> {
  for (const [ecosystem, records] of Object.entries(byEcosystem)) {
    const directory = join(folder, "osv", ecosystem);
    mkdirSync(directory, { recursive: true });
    const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
    for (const record of records) {
      const text = record.raw ?? JSON.stringify(record);
      await zip.add(`${record.id}.json`, new TextReader(text));
      writeFileSync(join(directory, `${record.id}.json`), text);
    }
    writeFileSync(join(directory, "all.zip"), await zip.close());
    writeFileSync(
      join(directory, "modified_id.csv"),
      records.map(({ id, modified }) => `${modified},${id}\n`).join(""),
    );
  }
  return folder;
}

/** Returns the steps that the sync reported. */
export async function syncOsv(app, from?: string, options = {}) {
  const steps: any[] = [];
  const report = (event) => event.type === "step" && steps.push(event.step);
  await (await app.use(advisoriesPart)).sync({ from, signal: new AbortController().signal, report, ...options });
  return steps;
}

export const loadOsv = async (app, byEcosystem: Record<string, any[]>) => syncOsv(app, await writeOsv(byEcosystem));

/** OSV's API, with pages of `pageSize`. `override` answers in its place where it returns [status, body]. */
export async function fakeOsvApi(records, { pageSize = 1000, override = (_query): any => undefined } = {}) {
  const queries: any[] = [];
  const matching = ({ package: asked }) =>
    records.filter(
      ({ affected, withdrawn }) =>
        !withdrawn &&
        // "Debian" stands for each of its releases.
        affected.some(
          ({ package: named }) =>
            named.name === asked.name && [named.ecosystem, named.ecosystem.split(":")[0]].includes(asked.ecosystem),
        ),
    );
  function answer(path, query) {
    if (path === "/v1/querybatch") {
      const found = query.queries.map(matching);
      return { results: found.map((vulns) => (vulns.length > 0 ? { vulns: vulns.map(({ id }) => ({ id })) } : {})) };
    }
    const all = matching(query);
    const start = Number(query.page_token ?? 0);
    const next_page_token = start + pageSize < all.length ? String(start + pageSize) : undefined;
    return all.length > 0 ? { vulns: all.slice(start, start + pageSize), next_page_token } : {};
  }
  function recordOf(id) {
    const record = records.find((one) => one.id === id);
    if (record) return [200, record];
    const others = records.filter(({ aliases }) => aliases?.includes(id)).map((one) => one.id);
    const hint = others.length > 0 ? `, but the following aliases were: ${others.join(" ")}` : ".";
    return [404, { code: 5, message: `Bug not found${hint}` }];
  }
  const server = await listen(async (request, response) => {
    const id = /^\/v1\/vulns\/(.+)/.exec(request.url!)?.[1];
    const query = id ? { id } : await json(request);
    queries.push(query);
    const [status, body] = override(query) ?? (id ? recordOf(id) : [200, answer(request.url, query)]);
    response.writeHead(status).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  return { ...server, queries };
}
