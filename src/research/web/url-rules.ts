import { invalidInput, refused } from "../../core/problem.ts";
import { checkDestination } from "../../net/destination.ts";
import { findAttackString } from "./attack-strings.ts";
import { findExposedFile } from "./exposed-files.ts";
import { messages } from "./messages.ts";

export const MAX_URL_CHARS = 4096;

/** Escaped or repeated ".." in the path. The URL parser resolves these, so they show only in the address as written. */
const CLIMBING = /^[^?#]*[/\\](?:%2e%2e|\.%2e|%2e\.|\.\.[/\\]\.\.)(?:$|[/\\?#])/i;

/** The URL to request, without its fragment. Throws if a rule forbids it; this is a decision only, with no traffic. */
export function admitUrl(address: string, base?: URL): URL {
  const url = URL.parse(address, base?.href);
  if (!url) throw invalidInput(messages.not_a_url());
  url.hash = "";
  if (url.href.length > MAX_URL_CHARS) throw invalidInput(messages.url_too_long({ max_chars: MAX_URL_CHARS }));
  checkDestination(url);
  // A redirect may be relative, and then climbs in good faith.
  const attack = !base && CLIMBING.test(address) ? "path_traversal" : findAttackString(url);
  if (attack) throw refused("attack_string", messages.attack_string({ kind: attack }));
  const file = findExposedFile(url);
  if (file) throw refused("exposed_file", messages.exposed_file({ kind: file }));
  return url;
}
