import fc from "fast-check";
import { expect, it } from "vitest";
import { snippetOf } from "./snippet.ts";

it("ends after a whole word, with an ellipsis only where it was cut", () => {
  const words = fc.array(fc.stringMatching(/^[a-z]{1,12}$/), { minLength: 30, maxLength: 90 });
  fc.assert(
    fc.property(words, (list) => {
      const text = list.join(" ");
      const snippet = snippetOf(text, []);
      expect(snippet.length).toBeLessThanOrEqual(320);
      if (text.length <= 320) expect(snippet).toBe(text);
      else expect(text.startsWith(snippet.replace(/…$/, " "))).toBe(true);
    }),
  );
});

it("still cuts a text that has no spaces", () => {
  expect(snippetOf(`A ${"語".repeat(400)}`, [])).toHaveLength(320);
});
