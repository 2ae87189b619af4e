import { invalidInput, refused } from "../../core/problem.ts";
import { checkDestination } from "../../net/destination.ts";
import { findAttackString } from "./attack-strings.ts";
import { findExposedFile } from "./exposed-files.ts";

export const MAX_URL_CHARS = 4096;

/** Escaped or repeated ".." in the path. The URL parser resolves these, so they show only in the address as written. */
const CLIMBING = /^[^?#]*[/\\](?:%2e%2e|\.%2e|%2e\.|\.\.[/\\]\.\.)(?:$|[/\\?#])/i;

/** The URL to request, without its fragment. Throws if a rule forbids it; this is a decision only, with no traffic. */
export function admitUrl(address: string, base?: URL): URL {
  const url = URL.parse(address, base?.href);
  if (!url) throw invalidInput("That is not a URL. Give a whole address, such as https://example.org/advisory.");
  url.hash = "";
  if (url.href.length > MAX_URL_CHARS) throw invalidInput(`A URL must be at most ${MAX_URL_CHARS} characters.`);
  checkDestination(url);
  // A redirect may be relative, and then climbs in good faith.
  const attack = !base && CLIMBING.test(address) ? "path traversal" : findAttackString(url);
  if (attack) {
    throw refused(
      "attack_string",
      `This URL holds the syntax of ${attack}. vigia sends no payload to any site: give the page's address without it.`,
    );
  }
  const file = findExposedFile(url);
  if (file) {
    throw refused(
      "exposed_file",
      `This URL asks for ${file}, which a site only serves by mistake. vigia does not probe sites: read an advisory ` +
        "or a write-up instead.",
    );
  }
  return url;
}
