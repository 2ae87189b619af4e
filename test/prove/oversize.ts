import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { MIB } from "../../src/core/limits.ts";
import { fillPath, storeOneOfEach } from "./belongings.ts";
import { type Call, call, callTool, type Operation, operationsOf, type Reply } from "./client.ts";
import type { Rig } from "./rig.ts";

/** Node 24 does not start with much less. */
const MEMORY_CAP_BYTES = 1024 * MIB;
const FLOOD_BYTES = 4 * MEMORY_CAP_BYTES;

export async function oversizeInput(rig: Rig): Promise<string[]> {
  const {
    replicas: [replica],
    users: [user],
  } = await rig.install({ users: 1, memoryCapBytes: MEMORY_CAP_BYTES });
  const belongings = await storeOneOfEach(replica, user);
  const times: { label: string; ms: number }[] = [];

  async function refused(label: string, asking: Promise<Reply>, by: RegExp) {
    const started = performance.now();
    const { status, text } = await asking;
    times.push({ label, ms: Math.round(performance.now() - started) });
    assert.match(`${status} ${text.slice(0, 2000)}`, by, `${label} got ${status} ${text.slice(0, 300)}`);
  }

  for (const operation of await operationsOf(replica, user)) {
    const path = fillPath(operation.path, (kind) => belongings[kind] ?? "any");
    const ask = (query: string, options: Call) =>
      call(replica, user, path + query, { method: operation.method, ...options });
    // A key may not make keys, which is decided before the body is read.
    if (operation.requestBody && path !== "/v1/keys") {
      const headers = { "x-file-name": "large" };
      await refused(`A flood to ${path}`, ask("", { body: flood(), headers }), /^413/);
      await refused(
        `A declared flood to ${path}`,
        ask("", { body: flood(), headers: { ...headers, "content-length": String(FLOOD_BYTES) } }),
        /^413/,
      );
    }
    for (const { name, value, limit, isInQuery } of pastEachLimit(operation)) {
      const asking = isInQuery ? ask(`?${name}=${value}`, {}) : ask("", { json: { [name]: value } });
      const named = new RegExp(`^400 .*\\b(${limit}|${limit.toLocaleString("en")})\\b`);
      await refused(`${name} of ${path}`, asking, named);
    }
  }
  await refused(
    "A long dark-web query",
    callTool(replica, user, "darkweb_search", { query: "x".repeat(201) }),
    /invalid_input/,
  );
  await refused("A long header", call(replica, user, "/v1/me", { headers: { "x-long": "x".repeat(20_000) } }), /^431/);
  const nested = `{"model":"scripted","max_tokens":1,"messages":${"[".repeat(200_000)}${"]".repeat(200_000)}}`;
  for (const path of ["/v1/messages", "/v1/chat/completions", "/v1/audit", "/mcp"]) {
    await refused(`Deep nesting to ${path}`, call(replica, user, path, { body: nested }), /^4/);
  }
  const bomb = {
    body: Buffer.concat(Array(3000).fill(gzipSync(Buffer.alloc(MIB)))),
    headers: { "x-file-name": "zeros.gz" },
  };
  await refused("3 GB of gzipped zeros", call(replica, user, "/v1/files?wait=1", bomb), /"status":"rejected"/);

  await replica.ready();
  times.sort((a, b) => b.ms - a.ms);
  return [
    `${times.length} inputs past a limit were refused, in a median of ${times[times.length >> 1].ms} ms. The slowest: ${times[0].label}, ${times[0].ms} ms.`,
    `The server held at most ${replica.memoryMb("VmHWM")} MB, under a cap of ${MEMORY_CAP_BYTES / MIB} MB.`,
  ];
}

async function* flood(): AsyncGenerator<Buffer> {
  const piece = Buffer.alloc(64 * 1024, " ");
  for (let sent = 0; sent < FLOOD_BYTES; sent += piece.length) {
    yield piece;
    // While the server keeps up, no write ever waits, and the refusal would lie unread until the flood's end.
    await setImmediate();
  }
}

/** For each limit that the OpenAPI document states, the first value past it. */
function pastEachLimit({ parameters = [], requestBody }: Operation) {
  const inBody = Object.entries(requestBody?.content["application/json"]?.schema.properties ?? {});
  const fields = [
    ...parameters
      .filter((parameter) => parameter.in === "query")
      .map((parameter) => ({ ...parameter, isInQuery: true })),
    ...inBody.map(([name, schema]) => ({ name, schema, isInQuery: false })),
  ];
  return fields.flatMap(({ name, schema: { maxLength, maxItems, maximum }, isInQuery }) => {
    if (maxLength) return [{ name, isInQuery, limit: maxLength, value: "x".repeat(maxLength + 1) }];
    if (maxItems) return [{ name, isInQuery, limit: maxItems, value: Array(maxItems + 1).fill("x") }];
    return maximum < Number.MAX_SAFE_INTEGER ? [{ name, isInQuery, limit: maximum, value: maximum + 1 }] : [];
  });
}
