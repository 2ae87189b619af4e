import fc from "fast-check";
import { expect, it } from "vitest";
import { decodeSavedText } from "../../core/saved-text.ts";
import { SLOTS_PER_SECTION } from "./collection-format.ts";
import { readPages } from "./formats/pages.ts";
import { boundedSections, passagesOf, splitSections } from "./markdown.ts";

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
