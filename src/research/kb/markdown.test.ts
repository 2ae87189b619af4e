import fc from "fast-check";
import { expect, it } from "vitest";
import { decodeSavedText } from "../../core/saved-text.ts";
import { SLOTS_PER_SECTION } from "./collection-format.ts";
import { readPages } from "./formats/pages.ts";
import { boundedSections, splitSections } from "./markdown.ts";
import { passagesOf } from "./passages.ts";

const read = (content: string | Buffer, path = "first_hour.md") =>
  readPages(new Map([[path, Buffer.from(content)]]), { domains: ["ir"] }).drafts[0]!;

it("splits at headings, and not at comments in code", () => {
  const text = "# Title\n\nLead\n\n## A\n### B\n\n```sh\n# comment\n```\n\nC\n---\nText\n## References\n### Tools\n- x";
  expect(splitSections(text)).toEqual({
    title: "Title",
    sections: [
      { heading: "", text: "Lead", unsearched: false },
      { heading: "A › B", text: "```sh\n# comment\n```", unsearched: false },
      { heading: "C", text: "Text", unsearched: false },
      { heading: "References › Tools", text: "- x", unsearched: true },
    ],
  });
});

it.each([
  ["--- \ntitle: From the front\n---\n# Other\ntext", "From the front"],
  ["---\ntitle: Phishing: first hour\n---\ntext", "Phishing: first hour"],
  ['#  A01 Risk ![icon](a.png){: style="x"}\ntext', "A01 Risk"],
  ["## Contacts\ntext", "First hour"],
])("takes the title of %j", (text, title) => {
  expect(read(text).title).toBe(title);
});

it("reads a file alike however it was saved", () => {
  const text = "---\ntitle: Señal\n---\n\n## Acción\n\nAísla el equipo.\n";
  const windows = text.replaceAll("\n", "\r\n");
  for (const saved of [
    `\ufeff${windows}`,
    Buffer.from(`\ufeff${windows}`, "utf16le"),
    Buffer.from(windows, "latin1"),
  ]) {
    expect(read(decodeSavedText(Buffer.from(saved)))).toEqual(read(text));
  }
});

it("keeps code and outside links, and drops links that lead nowhere", () => {
  const { sections } = read("See [this](../a.md) and [that](https://example.com). ![x](x.png)`[a](b)`");
  expect(sections[0]?.text).toBe("See this and [that](https://example.com). `[a](b)`");
});

it.each([
  ["[`code`](#here) and [a](<https://example.com/b_(c)>)", "`code` and [a](<https://example.com/b_(c)>)"],
  ["[![logo](l.png) Home](https://example.com){: .wide}", "[ Home](https://example.com)"],
  ["Call handlers[name](event).", "Call handlers[name](event)."],
  ["~~~\n![a](b)\n~~~", "~~~\n![a](b)\n~~~"],
  [
    "1. [Run](run.md):\n\n    ```\n    [a](b)\n\n    [c](d)\n    ```",
    "1. Run:\n\n    ```\n    [a](b)\n\n    [c](d)\n    ```",
  ],
  ["!!! note\n\n    See [this](a.md).", "!!! note\n\n    See this."],
])("stores %j as %j", (text, stored) => {
  expect(read(text).sections[0]?.text).toBe(stored);
});

it.each([
  ["a code block that opens on a list's own line", "- ```sh\n  # comment\n  ```\n## A\nx"],
  ["a paragraph with a rule under it", "Two\nlines\n---\n## A\nx"],
  ["HTML", "</details>\n## A\nx"],
  ["a long code block", `\`\`\`\n${"# comment\n".repeat(5000)}\`\`\`\n## A\nx`],
  ["a long list", `${"- step\n  ```\n  # comment\n  ```\n".repeat(2000)}## A\nx`],
])("finds only the heading that follows %s", (_, text) => {
  expect(splitSections(text).sections.map(({ heading }) => heading)).toEqual(["", "A"]);
});

it.each(["[", "![", "*a ", "> ", "- ", "`a``", "> a\nb\n", "[a]: b\n"])("keeps a long run of %j whole", (unit) => {
  const text = `x ![\n\n${unit.repeat(8000)}end`;
  expect(read(`${text}\n\n## A\n[x](y.md)`).sections).toMatchObject([{ text }, { heading: "A", text: "x" }]);
});

it("closes and reopens a code block that it cuts", () => {
  const pieces = boundedSections({ heading: "", text: `\`\`\`\n${"line\n".repeat(1500)}\`\`\`` });
  expect(pieces.map(({ text }) => text.match(/```/g)?.length)).toEqual([2, 2, 2]);
});

it("loses no word of a long section, and never makes more passages than a section has slots", () => {
  const run = fc.tuple(fc.constantFrom("word ", "a. ", "b\n", "c\n\n", "x", "😀"), fc.nat(1500));
  fc.assert(
    fc.property(fc.array(run), (runs) => {
      const text = runs.map(([piece, times]) => piece.repeat(times)).join("");
      const pieces = boundedSections({ heading: "", text }).map((section) => section.text);
      expect(pieces.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
      expect(pieces.every((piece) => piece.length <= 3000 && piece.isWellFormed())).toBe(true);
      expect(pieces.every((piece) => passagesOf(piece).length < SLOTS_PER_SECTION)).toBe(true);
    }),
  );
});
