import type { Message } from "../core/message.ts";
import { excerpt } from "../core/text.ts";
import { messages } from "./messages.ts";
import type { Ordering } from "./ordering.ts";

const MAX_VERSION_CHARS = 256;

const RANGE = /[<>=*|,\s()[\]]|^[~^!]|^v?\d+(\.\d+)*(\.x)+$|^[\d.]*\.\+$/i;
const COMMIT = /^(?:(?=.*[a-f])[\da-f]{7,64}|\d{40})$/i;
// "20220524b1" is made of hex digits too.
const DATE_WITH_LETTER = /^(19|20)\d{6}[a-f]\d?$/;
const BRANCH = /[/#@$]|\.x-dev$/i;
// Maven's "r09" and release trains such as "Hoxton.SR3" are the versions in common use that start with a word.
const VERSION_START = /^[vV]?\d|^r\d+$|^[A-Z][a-z]+[.-](RELEASE|SR\d+|RC\d+|M\d+)$/;

const MAX_KEPT_VERSIONS = 20_000;
const kept = new Map<Ordering, Map<string, unknown>>();

/** Undefined unless the text is one release. Results are kept, because the same few bounds come up again and again. */
export function parseVersion(ordering: Ordering, text: string): unknown {
  let versions = kept.get(ordering);
  if (!versions || versions.size >= MAX_KEPT_VERSIONS) {
    versions = new Map();
    kept.set(ordering, versions);
  }
  const known = versions.get(text);
  if (known !== undefined || whyNotVersion(text) !== undefined) return known;
  const version = ordering.parse(text);
  versions.set(text, version);
  return version;
}

/**
 * Why this text names no single release, or undefined if it may. Several ecosystems' tools put any text in order, and
 * "main" or "^1.2" would then come out as outside every affected range.
 */
export function whyNotVersion(text: string): Message | undefined {
  if (text === "") return messages.empty();
  if (text.length > MAX_VERSION_CHARS) return messages.too_long();
  if (RANGE.test(text)) return messages.is_range();
  if (COMMIT.test(text) && !DATE_WITH_LETTER.test(text)) return messages.is_commit();
  if (BRANCH.test(text) || !VERSION_START.test(text)) return messages.is_branch();
  return undefined;
}

/** For a text that `parseVersion` did not take. */
export function notAVersion(text: string): Message {
  return messages.not_a_version({ typed: excerpt(text, 60), cause: whyNotVersion(text) ?? messages.against_rules() });
}
