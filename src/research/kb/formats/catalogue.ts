/** Writes the fields of a catalogue's entry as Markdown. */
import type { DraftSection } from "../document.ts";

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item.replace(/\s*\n\s*/g, " ")}`).join("\n");
}

/** "- Platforms: Linux, macOS" for each fact that has a value. */
export function facts(values: Record<string, readonly (string | undefined)[]>): string {
  const lines = Object.entries(values).map(([name, list]) => [name, list.filter(Boolean).join(", ")]);
  return bullets(lines.filter(([, value]) => value).map((line) => line.join(": ")));
}

export function withText(sections: DraftSection[]): DraftSection[] {
  return sections.filter(({ text }) => text.trim() !== "");
}
