import { expect, it } from "vitest";
import { markdownLiteral } from "../core/text.ts";
import { inertMarkdown } from "./safe-markdown.ts";

it.each([
  "![x](https://example.com/?q=secret)",
  "![x][ref]",
  '<img src="https://example.com/">',
  "`` ` `` <img src=x> `",
  "``` not ` a fence\n<img src=x>",
  "```\n```\n<img src=x>",
])("leaves nothing that a viewer would load in %j", (markdown) => {
  expect(inertMarkdown(markdown)).not.toMatch(/!\[|<img/);
});

it("keeps ordinary Markdown and code blocks as they are", () => {
  const markdown = "**a** < b, [c](https://example.com) <https://example.com>\n\n```html\n<img src=x>\n```";
  expect(inertMarkdown(markdown)).toBe(markdown);
});

it("closes a code block that was cut short, which would swallow the rest of the document", () => {
  expect(inertMarkdown("- item\n  ````\ncode\n```")).toBe("- item\n````\ncode\n```\n````");
});

it("shows outside text as it is, on one line", () => {
  expect(markdownLiteral("![a](b)\n# <i>")).toBe("!\\[a\\](b) \\# \\<i\\>");
});
