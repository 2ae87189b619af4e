import type { ChatTranscript } from "./transcript.ts";

const PHRASES = ["dark web", "deep web", "darknet", "onion site", "sitios ocultos", "red oscura", "tor"];

// \b knows only ASCII, and would find "Tor" in "Torá".
const WORD_CHARACTER = String.raw`[\p{L}\p{N}\p{M}_]`;
const GAP = String.raw`[\s\u2010\u2011-]+`;
const PHRASE = PHRASES.map((phrase) => phrase.replace(" ", GAP)).join("|");
const ONION_AT_THE_END = String.raw`\.onion(?!\.${WORD_CHARACTER})`;
const REQUEST = new RegExp(`(?:(?<!${WORD_CHARACTER})(?:${PHRASE})|${ONION_AT_THE_END})(?!${WORD_CHARACTER})`, "iu");

/**
 * Only what the user typed counts, in this message or the one before it, so a continuation cannot renew itself. A
 * correction is no message of the user's: the gate is shut while it runs, and afterwards is as if there had been none.
 */
export function asksForDarkweb(transcript: ChatTranscript): boolean {
  if (transcript.at(-1)?.message.correction) return false;
  const typed = transcript.filter(({ message }) => !message.correction);
  return typed.slice(-2).some(({ message }) => REQUEST.test(message.text));
}
