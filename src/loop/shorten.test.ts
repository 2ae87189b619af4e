import fc from "fast-check";
import { expect, it } from "vitest";
import { fence } from "../core/fence.ts";
import { estimateRequestTokens } from "../models/tokens.ts";
import { toMessages } from "./model-messages.ts";
import { shorten } from "./shorten.ts";

let count = 0;

function step(resultSizes: number[]) {
  const calls = resultSizes.map((size) => ({
    id: `ours_${++count}`,
    name: "echo",
    result: { text: fence("echo", "x".repeat(size), 100_000), problem: null },
  }));
  const asked = calls.map((_, index) => ({ type: "tool_call", id: `call_${index}`, name: "echo", arguments: "{}" }));
  return { reply: { role: "assistant", parts: [{ type: "text", text: "Well." }, ...asked] }, calls };
}

const exchange = (text: string, ...steps: number[][]) => ({ message: { text }, steps: steps.map(step) });
const tokens = (transcript) => estimateRequestTokens({ messages: toMessages(transcript) });
const resultLengths = (transcript) =>
  toMessages(transcript).flatMap(({ role, parts }) => (role === "tool" ? parts[0].text.length : []));

it("gives up old results before old turns, and old turns before the running one", () => {
  const transcript = [exchange("one ".repeat(200), [3500], []), exchange("two", [3500], []), exchange("now", [3500])];
  expect(shorten(transcript, 4000)).toBe(transcript);
  expect(resultLengths(shorten(transcript, 3000)).map((length) => length > 3500)).toEqual([false, true, true]);
  expect(shorten(transcript, 1300).map(({ message }) => message.text)).toEqual(["two", "now"]);
  expect(resultLengths(shorten(transcript, 500))).toEqual([
    expect.toSatisfy((length) => length > 1000 && length < 1750),
  ]);
});

it("at any size, each call is followed by its one marked result, and the last message stays", () => {
  const steps = fc.array(fc.array(fc.nat(4000), { maxLength: 3 }), { maxLength: 4 });
  fc.assert(
    fc.property(fc.array(steps, { minLength: 1, maxLength: 6 }), fc.nat(8000), (shapes, maxTokens) => {
      const transcript = shapes.map((shape, index) => exchange(`message ${index}`, ...shape));
      const short = shorten(transcript, maxTokens);
      const messages = toMessages(short);

      const awaited = [];
      const seen = new Set();
      for (const { role, parts, callId } of messages) {
        if (role === "tool") {
          expect(callId).toBe(awaited.shift());
          expect(parts[0].text).toMatch(/^<untrusted id="(\w+)" tool="echo">\n.*\n<\/untrusted id="\1">$/s);
          expect(seen.has(callId)).toBe(false);
          seen.add(callId);
        } else {
          expect(awaited).toEqual([]);
          awaited.push(...parts.flatMap(({ type, id }) => (type === "tool_call" ? id : [])));
        }
      }
      expect(awaited).toEqual([]);
      expect(messages[0].role).toBe("user");
      expect(short.at(-1).message).toBe(transcript.at(-1).message);
      // Three results cut to their floor are the most that may be left over.
      expect(tokens(short)).toBeLessThanOrEqual(Math.max(maxTokens * 1.01, 650));
    }),
  );
});
