import type { Passage } from "../../text/passage.ts";

export function versionsIn(passages: readonly Passage[]): string[] {
  return [...new Set(passages.flatMap((one) => one.own("number").map(({ text }) => text)))].filter((text) =>
    /\d\.\d/.test(text),
  );
}
