import fc from "fast-check";
import { Lexer, marked, type Tokens } from "marked";
import { expect, it } from "vitest";
import { nearest } from "./nearest.ts";
import { decodeSavedText } from "./saved-text.ts";
import { markdownLiteral, printable } from "./text.ts";
import { decodeUnicode } from "./unicode-text.ts";

it("spells out whatever could drive a terminal", () => {
  expect(printable("a\x1b[2J\x9b\rb\u202e\tc\r\nñ")).toBe("a\\x1b[2J\\x9b\\x0db\\u202e\tc\nñ");
});

it("keeps outside text from becoming Markdown", () => {
  expect(markdownLiteral("![x](u) <b>|\n# h")).toBe("!\\[x\\](u) \\<b\\>\\| \\# h");
});

it("gives a viewer the very text and no link, in a paragraph or a table", () => {
  const pieces = ["https://a.example/x", "www.", "ana@", "a.example", "&amp;", "<b>", "[a](b)", ..." `|\\*_~!"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 8 }), (chosen) => {
      const text = `a ${chosen.join("")} z`.replace(/ +/g, " ");
      const cell = (marked.lexer(`| h |\n|---|\n| ${markdownLiteral(text)} |`)[0] as Tokens.Table).rows[0][0];
      for (const tokens of [Lexer.lexInline(markdownLiteral(text)), cell.tokens] as Tokens.Text[][]) {
        expect(tokens.filter(({ type }) => !["text", "escape", "codespan"].includes(type))).toEqual([]);
        expect(tokens.map((token) => token.text).join("")).toBe(text);
      }
    }),
  );
  expect(markdownLiteral("see https://a.example/_x_ &amp; R&D")).toBe("see `https://a.example/_x_` \\&amp; R&D");
});

const TEXT = "año “€”\r\nend\r";
it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a BOM", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16LE with a BOM", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16BE without one", Buffer.from(TEXT, "utf16le").swap16()],
  ["Windows-1252", Buffer.from("a\xf1o \x93\x80\x94\r\nend\r", "latin1")],
])("reads a file saved as %s", (_, bytes) => {
  expect(decodeSavedText(bytes)).toBe("año “€”\nend\n");
});

it("reads any UTF-8 as UTF-8, whatever it says of itself and however late its first accent comes", () => {
  const start = fc.constantFrom(
    "",
    "host.example\n".repeat(20_000),
    '<meta charset="windows-1252">',
    "# coding: cp1252\n",
  );
  fc.assert(
    fc.property(start, fc.string({ unit: "grapheme" }), fc.stringMatching(/^[a-z é€ñ\n]*$/), (...parts) => {
      expect(decodeSavedText(Buffer.from(parts.join("")))).toBe(parts.join(""));
    }),
  );
});

it("reads a Unicode format alike with any byte order mark, and a comment in a legacy code page costs no other line", () => {
  const marked = Buffer.from(`\ufeff${TEXT}`, "utf16le");
  for (const bytes of [Buffer.from(TEXT), Buffer.from(`\ufeff\ufeff${TEXT}`), marked, Buffer.from(marked).swap16()]) {
    expect(decodeUnicode(bytes)).toBe("año “€”\nend\n");
  }
  expect(decodeUnicode(Buffer.from("# Jos\xe9\r\ndemo==1.0", "latin1"))).toBe("# Jos\ufffd\ndemo==1.0");
});

it.each([
  ["snyc", ["sync"]],
  ["Doctr", ["doctor"]],
  ["hello", []],
])("finds what %s is a slip for", (typed, meant) => {
  expect(nearest(typed, ["sync", "serve", "doctor"])).toEqual(meant);
});
