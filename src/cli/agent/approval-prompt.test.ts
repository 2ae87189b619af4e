import { expect, it } from "vitest";
import { terminalOf } from "../terminal.ts";
import { diffLines, requestView } from "./approval-prompt.ts";

const terminal = terminalOf({ columns: 80 }, { variable: () => undefined });
const view = (command: string) =>
  requestView({ action: "command", command, folder: "/project", cautions: [] }, terminal, 24);

it("spells out whatever could hide a part of a command", () => {
  expect(view("touch a\r\x1b[2Kls\u200b\u00a0\u202e\u{e0041} año")).toBe(
    "Run in /project\n  $ touch a\\x0d\\x1b[2Kls\\u{200b}\\xa0\\u{202e}\\u{e0041} año",
  );
});

it("spells out a tab in a command, and keeps one in a diff", () => {
  expect(view("echo a\tb")).toContain("$ echo a\\x09b");
  expect(diffLines("+\treturn\x08", terminal)).toEqual(["  +\treturn\\x08"]);
});

it("numbers the lines of a command", () => {
  expect(view("git status\ntouch marker")).toBe("Run in /project\n  1 │ git status\n  2 │ touch marker");
});

it.each(["\n".repeat(30), " ".repeat(3000)])("says when the start of a command has scrolled away", (padding) => {
  expect(view(`touch a;${padding}ls`)).toMatch(/touch a;.*ls\n! This takes \d+ rows\. Scroll up/s);
});
