import fc from "fast-check";
import { expect, it } from "vitest";
import { replyData } from "./event-stream.ts";

it("reads the same events wherever the bytes are cut, and with any line ending and no media type", async () => {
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
      const { texts } = await replyData({ chunks, header() {}, discard() {} }, 1000);
      for await (const data of texts) read.push(data);
      expect(read).toEqual(events);
    }),
  );
});
