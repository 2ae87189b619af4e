import fc from "fast-check";
import { expect, it } from "vitest";
import { tidyHistory } from "./history.ts";

const text = fc.constantFrom("", " ", "word").map((value) => ({ type: "text", text: value }));
const callId = fc.constantFrom("a", "b", "c");
const call = callId.map((id) => ({ type: "tool_call", id, name: "f", arguments: "{}" }));
const reasoning = fc.constant({ type: "reasoning", text: "hm" });
const history = fc.array(
  fc.oneof(
    fc.record({ role: fc.constant("user"), parts: fc.array(text, { maxLength: 2 }) }),
    fc.record({ role: fc.constant("assistant"), parts: fc.array(fc.oneof(text, call, reasoning), { maxLength: 3 }) }),
    fc.record({ role: fc.constant("tool"), callId, parts: fc.array(text, { maxLength: 1 }) }),
  ),
);

const content = (messages) =>
  messages.flatMap(({ parts }) => parts).filter((part) => part.type === "tool_call" || part.text === "word");

it("loses no text, call or result, and leaves its argument as it was", () => {
  fc.assert(
    fc.property(history, (messages) => {
      const before = JSON.stringify(messages);
      const tidy = tidyHistory(messages);
      expect(content(tidy)).toHaveLength(content(messages).length);
      expect(tidy.filter(({ role }) => role === "tool")).toHaveLength(
        messages.filter(({ role }) => role === "tool").length,
      );
      expect(JSON.stringify(messages)).toBe(before);
    }),
  );
});

it("leaves no turn empty and no side speaking twice in a row", () => {
  fc.assert(
    fc.property(history, (messages) => {
      const tidy = tidyHistory(messages);
      for (const [index, message] of tidy.entries()) {
        if (message.role === "tool") continue;
        expect(content([message])).not.toEqual([]);
        expect(tidy[index + 1]?.role).not.toBe(message.role);
      }
    }),
  );
});
