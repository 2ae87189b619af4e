import fc from "fast-check";
import { expect, it } from "vitest";
import { fileReadTool } from "../../tools/file-read.ts";
import { searchFiles } from "./search.ts";
import { fileName } from "./spool.ts";

const caller: any = { signal: new AbortController().signal };

/** A store that holds one text file, cut into these chunks. */
function filesOf(...texts: string[]): any {
  let line = 1;
  const chunks = texts.map((text) => {
    const chunk = { file: 0, line, section: null, text };
    line += text.split("\n").length - 1;
    return chunk;
  });
  const findings = { files: [{ locator: "a.txt", parent: null }], warnings: [], text: { chunks: chunks.length } };
  const upload = { id: "id", name: "a.txt", findings, chunks: () => chunks.map((chunk) => [chunk]) };
  return { list: async () => [upload], open: async () => upload };
}

const found = async (query, ...texts) =>
  (await searchFiles(filesOf(...texts), caller, query)).data.map(({ locator }) => locator);

it.each([
  ["senal", ["x\nSEÑAL\n"], ["a.txt:2"]],
  ['"failed password"?', ["Failed password\n"], ["a.txt:1"]],
  ["c++ (x", ["c++ (x)\n"], ["a.txt:1"]],
  ["hxxp://bad[.]example", ["see http://bad.example/a\n"], ["a.txt:1"]],
  ["red fox", ["red\nfox\n", "fox red\n", "no\nred fox\n", "red\n"], ["a.txt:5", "a.txt:3", "a.txt:1"]],
  ["needle", ["hay nee", "dle hay"], ["a.txt:1"]],
  ["needle", ["hay needle", " hay"], ["a.txt:1"]],
  ["needle", ["nee\n", "dle"], []],
])("file_search for %j in %j finds %j", async (query, texts, locators) => {
  expect(await found(query, ...texts)).toEqual(locators);
});

it("file_search counts every match, keeps the best, and shows the part of a long line that matched", async () => {
  const texts = [...Array(100).fill("two one\n"), `${"é ".repeat(900)}one two${" x".repeat(300)}\n`];
  const { data, total } = await searchFiles(filesOf(...texts), caller, "one two");
  expect([total, data.length, data[0].number]).toEqual([101, 30, 101]);
  expect(data[0].text).toMatch(/^….*one two.*…$/);
});

it("file_read gives every character once, however small the page", async () => {
  const texts = fc.array(
    fc.string({ unit: fc.constantFrom("a", "\n", "😀"), minLength: 1, maxLength: 1500, size: "max" }),
    {
      minLength: 1,
      maxLength: 5,
    },
  );
  await fc.assert(
    fc.asyncProperty(texts, fc.integer({ min: 820, max: 5000 }), async (chunks, maxChars) => {
      const tool = fileReadTool(filesOf(...chunks), maxChars);
      let read = "";
      for (let next: any = ["", "1"]; next; ) {
        const output = await tool.run({ file_id: "id", from: Number(next[1]), offset: Number(next[2] ?? 0) }, caller);
        const page = tool.render(output, maxChars);
        expect(page.length).toBeLessThanOrEqual(maxChars);
        read += page.replace(/^a\.txt|\n--- chunk.*\n|\n\[.*$/g, "");
        next = /from=(\d+)(?: and offset=(\d+))?/.exec(page);
      }
      expect(read).toBe(chunks.join(""));
    }),
  );
});

it.each([
  ["C:\\Users\\a\\report.pdf", "report.pdf"],
  ["a\0b\n.txt", "a\ufffdb\ufffd.txt"],
  ["folder/", "unnamed"],
  [`${"n".repeat(300)}.pdf.exe`, `${"n".repeat(200)}…${"n".repeat(17)}.pdf.exe`],
])("the name %j is kept as a label", (given, name) => {
  expect(fileName(given)).toBe(name);
});
