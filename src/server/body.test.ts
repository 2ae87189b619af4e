import { Readable } from "node:stream";
import { expect, it } from "vitest";
import { readJson } from "./body.ts";

const JSON_TEXT = '{"text": "¿Qué pasó, señor?"}';

it.each([
  ["UTF-8", Buffer.from(JSON_TEXT)],
  ["UTF-8 with a byte order mark", Buffer.from(`\ufeff${JSON_TEXT}`)],
  ["UTF-16 with one", Buffer.from(`\ufeff${JSON_TEXT}`, "utf16le")],
  ["Latin-1", Buffer.from(JSON_TEXT, "latin1")],
])("reads a body sent as %s", async (_, bytes) => {
  const request = Object.assign(Readable.from([bytes]), { headers: {} });
  expect(await readJson(request, 1000)).toEqual({ text: "¿Qué pasó, señor?" });
});

it("refuses millions of values before it parses them, and counts none within a string", async () => {
  const read = (body: string) => readJson(Object.assign(Readable.from([Buffer.from(body)]), { headers: {} }), 1e8);
  const lists = "[],".repeat(2_500_001);
  await expect(read(`[${lists}1]`)).rejects.toMatchObject({ rule: "too_large" });
  expect(await read(JSON.stringify([`"${lists}`]))).toHaveLength(1);
});
