import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { structuredPatch } from "diff";
import * as z from "zod";
import { SECOND_MS } from "../../core/limits.ts";
import { invalidInput, refused } from "../../core/problem.ts";
import { counted } from "../../core/text.ts";
import { writeAtomically } from "../atomic-write.ts";
import { messages } from "../messages.ts";
import { linesOf, toLineFeeds } from "../replace.ts";
import { holdsPrivateKey } from "../secret-files.ts";
import { decodeText, encodeText, fileFailure, readBytes } from "../text-file.ts";
import { guardsReading, type Place } from "../workspace.ts";
import type { Machine } from "./local.ts";

const DIFF_DEADLINE_MS = 2 * SECOND_MS;

export const Change = z.object({
  path: z.string(),
  created: z.boolean(),
  added: z.int(),
  removed: z.int(),
  diff: z.string(),
});
export type Change = z.infer<typeof Change>;

/** Gets the file's text, or undefined if there is no file, and gives the new text. */
type Rewrite = (text: string | undefined, place: Place) => string;

/** What `edit` and `write` share: work out the change, have that very change approved, log it, then make it. */
export async function changeFile(
  machine: Machine,
  given: string,
  rewrite: Rewrite,
  signal: AbortSignal,
): Promise<Change> {
  const { workspace, permissions } = machine;
  let place = await workspace.locate(given);
  let before: Buffer | undefined;
  let after: Buffer;
  let diff: string[];
  try {
    before = await readBytes(place);
    const file = before ? decodeText(before) : { text: "", encoding: "utf-8" as const, hasBom: false };
    if (!file) throw invalidInput(messages.cannot_change_binary({ path: place.shown }));
    if (!guardsReading(place) && holdsPrivateKey(file.text)) place = { ...place, concern: "secret" };
    const text = rewrite(before && file.text, place);
    after = encodeText({ ...file, text });
    diff = diffLines(file.text, text);
  } catch (error) {
    // "No match" tells the model something of what the file holds, so it needs the approval that reading does.
    await permissions.toRead(place, signal);
    throw error;
  }

  const change = {
    path: place.shown,
    created: before === undefined,
    added: diff.filter((line) => line.startsWith("+")).length,
    removed: diff.filter((line) => line.startsWith("-")).length,
    diff: diff.join("\n"),
  };
  await permissions.toEdit(place, { isNew: change.created, diff: change.diff }, signal);
  const now = (await workspace.locate(given)).path === place.path ? await readBytes(place) : null;
  if (!isDeepStrictEqual(now, before)) {
    throw refused("changed_meanwhile", messages.changed_meanwhile({ path: place.shown }));
  }
  await (await machine.engagement())?.record({
    type: "edit",
    path: place.path,
    before_sha256: before ? digest(before) : null,
    after_sha256: digest(after),
    diff: guardsReading(place) ? undefined : change.diff,
  });
  await writeAtomically(place.path, after).catch((error: unknown) => {
    throw fileFailure(error, place.shown);
  });
  return change;
}

/** The diff is for the person: it may quote a file that the model was not allowed to read. */
export function renderChange({ path, created, added, removed }: Change): string {
  return created
    ? `Created ${path}, with ${counted(added, "line")}.`
    : `Changed ${path}: ${counted(added, "line")} added, ${removed} removed.`;
}

function diffLines(before: string, after: string): string[] {
  const [from, to] =
    after.includes("\r") && !before.includes("\r") ? [before, after] : [toLineFeeds(before), toLineFeeds(after)];
  const patch = structuredPatch("", "", from, to, "", "", { context: 3, timeout: DIFF_DEADLINE_MS });
  if (!patch) return [...linesOf(from).map((line) => `-${line}`), ...linesOf(to).map((line) => `+${line}`)];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
}

function digest(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}
