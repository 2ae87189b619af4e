/** robots.txt, as RFC 9309 defines it. */

export interface RobotsRule {
  allows: boolean;
  pattern: string;
}

const PRODUCT_TOKEN = "vigia";

/** The rules of every group that names this product or, if none does, of every group for "*". */
export function parseRobots(text: string): RobotsRule[] {
  const groups: { agents: Set<string>; rules: RobotsRule[] }[] = [];
  let isInHeading = false;
  for (const line of text.split(/\r\n?|\n/)) {
    const [, name = "", rest = ""] = /^\s*([a-z-]+)\s*:([^#]*)/i.exec(line) ?? [];
    const field = name.toLowerCase();
    const value = rest.trim();
    if (field === "user-agent") {
      if (!isInHeading) groups.push({ agents: new Set(), rules: [] });
      groups.at(-1)?.agents.add(/^(?:\*|[a-z_-]*)/i.exec(value)?.[0].toLowerCase() ?? "");
      isInHeading = true;
    } else if (field === "allow" || field === "disallow") {
      if (value) groups.at(-1)?.rules.push({ allows: field === "allow", pattern: normalised(value) });
      isInHeading = false;
    }
  }
  const agent = groups.some(({ agents }) => agents.has(PRODUCT_TOKEN)) ? PRODUCT_TOKEN : "*";
  return groups.filter(({ agents }) => agents.has(agent)).flatMap(({ rules }) => rules);
}

/** The longest pattern that matches decides, and Allow wins a tie. `path` includes the query. */
export function robotsAllow(rules: readonly RobotsRule[], path: string): boolean {
  if (path === "/robots.txt") return true;
  // A pattern spells a literal "*" or "$" with an escape.
  const target = normalised(path).replaceAll("*", "%2A").replaceAll("$", "%24");
  let best: RobotsRule = { allows: true, pattern: "" };
  for (const rule of rules) {
    const extra = rule.pattern.length - best.pattern.length;
    if ((extra > 0 || (extra === 0 && rule.allows)) && matches(rule.pattern, target)) best = rule;
  }
  return best.allows;
}

/** Each piece is taken at its first place, which needs no backtracking: the file is written by a stranger. */
function matches(pattern: string, path: string): boolean {
  const isAnchored = pattern.endsWith("$");
  const [first = "", ...pieces] = (isAnchored ? pattern.slice(0, -1) : `${pattern}*`).replaceAll("$", "%24").split("*");
  const last = pieces.pop();
  if (last === undefined) return path === first;
  if (!path.startsWith(first)) return false;
  let at = first.length;
  for (const piece of pieces) {
    const found = path.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return path.length - last.length >= at && path.endsWith(last);
}

/** One spelling for both sides: unreserved characters plain, and the rest that a URL would escape in upper-case hex. */
function normalised(path: string): string {
  return path
    .replace(/%[0-9a-f]{2}/gi, (escaped) => {
      const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
      return /[\w.~-]/.test(character) ? character : escaped.toUpperCase();
    })
    .replace(/[^!-~]+|["'<>`{}]/g, (run) => Buffer.from(run).toString("hex").toUpperCase().replace(/../g, "%$&"));
}
