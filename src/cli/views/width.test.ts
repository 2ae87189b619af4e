import stringWidth from "string-width";
import { expect, it } from "vitest";
import { terminalOf } from "../terminal.ts";
import { table, wrap } from "./layout.ts";
import { fitted, visibleLength } from "./width.ts";

it("agrees with string-width on every character up to the dingbats", () => {
  const characters = Array.from({ length: 0x2800 - 0x20 }, (_, index) => String.fromCharCode(index + 0x20));
  expect(characters.filter((character) => visibleLength(character) !== stringWidth(character))).toEqual([]);
});

it.each([
  ["\x1b[1m漏洞\x1b[22m", 4],
  ["e\u0301", 1],
  ["👩‍💻✅", 4],
  ["a\t漏", 4],
  ["漏".repeat(1201), 2402],
])("measures wide, joined and painted text (%#)", (text, columns) => {
  expect(visibleLength(text)).toBe(columns);
});

it("aligns, wraps and shortens by columns", () => {
  expect(
    table([
      ["漏洞", "a"],
      ["abc", "b"],
    ]),
  ).toBe("漏洞  a\nabc   b");
  const word = "漏".repeat(10);
  expect(wrap(`${word} ${word}`, terminalOf({ columns: 40 }, { variable: () => undefined }))).toBe(`${word}\n${word}`);
  expect(fitted(word, 9)).toBe("漏漏漏漏…");
  expect(fitted(word, 20)).toBe(word);
});
