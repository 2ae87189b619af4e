import fc from "fast-check";
import { expect, it } from "vitest";
import { terminalOf } from "../terminal.ts";
import { MarkdownStream } from "./markdown.ts";

function render(pieces: string[], { ends = true, isTTY = false } = {}): string {
  let output = "";
  const terminal = terminalOf({ isTTY, columns: 40 }, { variable: () => undefined });
  const stream = new MarkdownStream((text) => {
    output += text;
  }, terminal);
  for (const piece of pieces) stream.push(piece);
  if (ends) stream.end();
  return output;
}

const ANSWER = `## Verdict

It is **critical and exploited**, so upgrade \`log4j core\` *right now*; see [the record](https://example.com/r).

- Hosts under *.example.com and cpe:2.3:a:x:*:*:* are affected by it
  1. nested_name_here

> Quoted text

| Id | CVSS |
|---|---:|
| **CVE-1** | 10.0 |

\`\`\`sh
echo  **as is**
\`\`\`
---
End`;

it("lays an answer out for the terminal", () => {
  expect(render([ANSWER])).toMatchInlineSnapshot(`
    "Verdict

    It is critical and exploited, so
    upgrade log4j core right now; see the
    record (https://example.com/r).

    • Hosts under *.example.com and
      cpe:2.3:a:x:*:*:* are affected by it
      1. nested_name_here

    │ Quoted text

    Id     CVSS
    CVE-1  10.0

      echo  **as is**
    ────────────────────────────────────────
    End
    "
  `);
});

it("gives the same result however the answer is split", () => {
  const whole = render([ANSWER], { isTTY: true });
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(ANSWER.length), { maxLength: 200, size: "max" }), (points) => {
      const cuts = [0, ...points.sort((a, b) => a - b), ANSWER.length];
      expect(
        render(
          cuts.slice(1).map((end, index) => ANSWER.slice(cuts[index], end)),
          { isTTY: true },
        ),
      ).toBe(whole);
    }),
  );
});

it("shows prose before its line has ended", () => {
  expect(render(["One two thr"], { ends: false })).toBe("One two");
});

it("wraps the longest column of a table that is too wide", () => {
  expect(render(["| Why | Id |\n|-|-|\n| one two three four five six seven eight nine | 7 |"])).toBe(
    `Why${" ".repeat(32)}Id\none two three four five six seven  7\neight nine\n`,
  );
});

it("turns a table that even so does not fit into blocks", () => {
  expect(render([`| A | B |\n|-|-|\n| ${"x".repeat(30)} | ${"y".repeat(30)} |`])).toBe(
    `A: ${"x".repeat(30)}\nB: ${"y".repeat(30)}\n`,
  );
});

it("lets no control character of the answer through", () => {
  const character = fc.constantFrom(..."\x1b\r\x07\x9b\u202e\n`*|#->[]() a1.");
  fc.assert(
    fc.property(fc.array(fc.string({ unit: character })), (pieces) => {
      expect(render(pieces).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    }),
  );
});

it.each([
  "<script>alert(1)</script> &#27; <a@b.c>",
  "__init__ and src/**/*.ts",
  "\\\\host\\share\\.ssh",
  'table[key]() [a](b "title")',
])("shows %s as it was written", (text) => {
  expect(render([text])).toBe(`${text}\n`);
});

it.each([
  ["**Scope: *.example.com** only", "Scope: *.example.com only\n"],
  ["[Shim](https://x.test/Shim_(computing))", "Shim (https://x.test/Shim_(computing))\n"],
  ["````\n```\n# code\n````\n# Text", "  ```\n  # code\nText\n"],
  ["| A | B |\n|-|\n| 1 | 2 | 3 |", "A  B\n1  2  3\n"],
])("reads %j", (text, shown) => {
  expect(render([text])).toBe(shown);
});

it("gives the same result for any marks, character by character", () => {
  const unit = fc.constantFrom(..."* ** ` ``` [ ]( ] ) a - # > | 1. \\".split(" "), " ", " ", "\t", "\n", "\r\n");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 20 }), (text) => {
      expect(render([...text])).toBe(render([text]));
    }),
    { numRuns: 1000 },
  );
});

it.each(["[", "[ ", "*", "*a ", "**a ", "> ", "- ", "`", " ", "[a](b "])(
  "shows what follows thousands of %j",
  (run) => {
    expect(render([`${run.repeat(10_000)}x\` End`])).toMatch(/End\n$/);
  },
);
