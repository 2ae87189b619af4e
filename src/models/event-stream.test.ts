import fc from "fast-check";
import { expect, it } from "vitest";
import { eventData } from "./event-stream.ts";

it("reads the same events wherever the bytes are cut, and with any line ending", async () => {
  const events = ['{"text":"año 日本 🙂"}', "[DONE]"];
  await fc.assert(
    fc.asyncProperty(fc.constantFrom("\n", "\r\n"), fc.array(fc.nat(70)), async (newline, cuts) => {
      const bytes = Buffer.from(
        [": ping", "", "event: delta", `data: ${events[0]}`, "", `data:${events[1]}`].join(newline),
      );
      async function* chunks() {
        const edges = [0, ...cuts.toSorted((a, b) => a - b)];
        for (const [index, start] of edges.entries()) yield bytes.subarray(start, edges[index + 1]);
      }
      const read = [];
      for await (const data of eventData({ chunks, discard() {} }, 1000)) read.push(data);
      expect(read).toEqual(events);
    }),
  );
});
