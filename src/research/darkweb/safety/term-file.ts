import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { explanationOf, invalidInput, systemCode } from "../../../core/problem.ts";
import { decodeSavedText } from "../../../core/saved-text.ts";
import { messages } from "../messages.ts";

/** A term file that is there, or was named, and cannot be read is an error: the filter never runs with less. */
export async function readTermFile(home: string, named: string | undefined): Promise<string> {
  try {
    return decodeSavedText(await readFile(resolve(home, named ?? "darkweb-terms.txt")));
  } catch (error) {
    if (named === undefined && systemCode(error) === "ENOENT") return "";
    throw invalidInput(messages.term_file_unreadable({ cause: explanationOf(error) }));
  }
}
