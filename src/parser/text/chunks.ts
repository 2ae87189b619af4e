import type { Chunk } from "../result.ts";
import type { FileText } from "./store.ts";

const CHUNK_CHARS = 2000;

/** Splits a file's text at line ends, or failing that between words. No chunk spans two sections. */
export function chunksOf({ file, text, sections }: Pick<FileText, "file" | "text" | "sections">): Chunk[] {
  const chunks: Chunk[] = [];
  const lineAt = lineCounter(text);
  for (const [index, { name, start }] of sections.entries()) {
    const sectionEnd = Math.min(sections[index + 1]?.start ?? text.length, text.length);
    for (let at = start; at < sectionEnd; ) {
      const length = sectionEnd - at <= CHUNK_CHARS ? sectionEnd - at : breakPoint(text.slice(at, at + CHUNK_CHARS));
      chunks.push({ file, line: lineAt(at), section: name, text: text.slice(at, at + length) });
      at += length;
    }
  }
  return chunks;
}

/** Gives the line of each index, from 1. Indexes must be asked for in rising order: the text is walked once. */
export function lineCounter(text: string): (index: number) => number {
  let line = 1;
  let nextBreak = text.indexOf("\n");
  return (index) => {
    while (nextBreak >= 0 && nextBreak < index) {
      line++;
      nextBreak = text.indexOf("\n", nextBreak + 1);
    }
    return line;
  };
}

function breakPoint(window: string): number {
  for (const separator of ["\n", " ", ",", ";"]) {
    const at = window.lastIndexOf(separator);
    if (at >= window.length / 4) return at + 1;
  }
  return /[\ud800-\udbff]$/.test(window) ? window.length - 1 : window.length;
}
