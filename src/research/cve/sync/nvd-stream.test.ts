import fc from "fast-check";
import { expect, it } from "vitest";
import { nvdItems } from "./nvd-stream.ts";

async function itemsOf(text: string, chunkBytes: number) {
  const bytes = Buffer.from(text);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  const items = [];
  for await (const batch of nvdItems(chunks())) items.push(...batch);
  return items;
}

// Text and nesting that look like the place where the reader cuts.
const tricky = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.constantFrom(',{"cve":', "]}", [1, { cve: 1 }], { cve: [{}, { cve: "é" }] }),
);
const feed = fc
  .record({ items: fc.array(fc.record({ cve: tricky }), { maxLength: 8 }), indent: fc.constantFrom(0, 2) })
  .map(({ items, indent }) => JSON.stringify({ format: "NVD_CVE", vulnerabilities: items, after: 1 }, null, indent));

it("gives what JSON.parse gives, wherever the chunks end", () =>
  fc.assert(
    fc.asyncProperty(feed, fc.integer({ min: 1, max: 90 }), async (text, chunkBytes) => {
      expect(await itemsOf(text, chunkBytes)).toEqual(JSON.parse(text).vulnerabilities);
    }),
  ));

it("never takes a cut file for a whole one", () =>
  fc.assert(
    fc.asyncProperty(feed, fc.nat(), async (text, at) => {
      await expect(itemsOf(text.slice(0, at % text.length), 16)).rejects.toThrow(/cut short/);
    }),
  ));
