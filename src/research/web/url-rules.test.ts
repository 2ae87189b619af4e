import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { describeWith, sharedPath } from "../../../test/support/needs.ts";
import { Failure } from "../../core/problem.ts";
import { admitUrl } from "./url-rules.ts";

function decide(url: string): string {
  try {
    admitUrl(url);
    return "opens";
  } catch (error) {
    if (error instanceof Failure) return error.rule ?? error.code;
    throw error;
  }
}

it.each([
  ["https://example.org/", "opens"],
  ["http://example.org:443/", "opens"],
  ["https://onion.example.org/", "opens"],
  ["https://1.example.org/", "opens"],
  ["https://example.org:8443/", "port"],
  ["ftp://example.org/", "scheme"],
  ["file:///notes.txt", "scheme"],
  ["https://ana:pw@example.org/", "url_credentials"],
  ["https://ana@example.org/", "url_credentials"],
  ["http://11.22.33.44/", "ip_literal"],
  ["http://2130706433/", "ip_literal"],
  ["http://0x7f.1./", "ip_literal"],
  ["http://[::1]/", "ip_literal"],
  ["http://abc.onion/", "onion_address"],
  ["http://www.ABC.Onion../", "onion_address"],
  ["http://abc。onion/", "onion_address"],
  ["http://localhost./", "private_address"],
  ["http://intranet/", "private_address"],
  ["http://db.internal/", "private_address"],
  ["http://printer.local/", "private_address"],
  ["http://home.arpa/", "private_address"],
  ["https://example.org/docs/../advisory", "opens"],
  ["https://example.org/docs/#/../../x", "opens"],
  ["https://example.org/static/../../marker", "attack_string"],
  ["https://example.org/static/%2e%2E/marker", "attack_string"],
  ["https://example.org/static/.%2e/marker", "attack_string"],
  ["not a url", "invalid_input"],
])("%s: %s", (url, expected) => {
  expect(decide(url)).toBe(expected);
});

it.each([
  "/web-security/sql-injection/union-attacks",
  "/blog/union-select-explained",
  "/search?q=cross-site+scripting+and+sql+injection",
  "/search?q=javascript:+the+good+parts",
  "/search?q=what's+new+or+changed",
  "/wiki/Sleep_(command)",
  "/wiki/Bitwise_and_(C)",
  "/gitweb?p=tool.git;a=commit;id=abc",
  "/compare/v1.0...v1.1",
  "/posts/etc-passwd-format",
  "/posts/.gitignore-tips",
  "/org/.github/security",
  "/docs/.environment",
  "/.well-known/security.txt",
  "/a?copy=1&ltype=2",
  "/100%-sure",
  "/page#<script>",
])("opens the topic or address %s", (path) => {
  expect(decide(`https://example.org${path}`)).toBe("opens");
});

it("opens a public repository's view of a file, on that code host alone", () => {
  expect(decide("https://github.com/org/tool/blob/main/.env.example")).toBe("opens");
  expect(decide("https://example.org/org/tool/blob/main/.env.example")).toBe("exposed_file");
});

it("lets a relative redirect climb", () => {
  expect(admitUrl("../../b", new URL("https://example.org/a/b/c")).href).toBe("https://example.org/b");
});

const MARKERS = readFileSync(new URL("testdata/marker-urls.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"))
  .map((line) => /^(\S+) (.*)$/.exec(line)!.slice(1));

it.each(MARKERS)("refuses as %s, plain and encoded: %s", (rule, marker) => {
  const escaped = (prefix: string) =>
    marker.replace(/[^/?]/g, (character) => prefix + character.charCodeAt(0).toString(16).padStart(2, "0"));
  const forms = [marker, marker.replaceAll(" ", "+"), escaped("%"), escaped("%25"), escaped("%2525"), escaped("%u00")];
  expect(forms.map((form) => decide(`https://example.org${form}`))).toEqual(forms.map(() => rule));
});

it("decides on any text without a fault of its own", () => {
  const piece = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("%", "%ff", "%u", "&#", "&#x110000;", "\\x"));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => typeof decide(`https://example.org/${pieces.join("")}`) === "string"),
  );
});

describeWith({ shared: "data/feeds" }, "real links", () => {
  it("refuses under 0.5% of the CVE references and knowledge-base links as attacks or exposed files", () => {
    const links = new Set<string>();
    for (const folder of [sharedPath("data/feeds/nvd"), sharedPath("data/feeds/kb")]) {
      for (const name of readdirSync(folder).filter((file) => file.endsWith(".gz"))) {
        const text = gunzipSync(readFileSync(join(folder, name)))
          .toString("latin1")
          .replaceAll("\\/", "/");
        for (const [link] of text.matchAll(/https?:\/\/[^\s"<>`\\\0]+/g)) links.add(link);
      }
    }
    const refused = [...links].filter((link) => ["attack_string", "exposed_file"].includes(decide(link)));
    expect(links.size).toBeGreaterThan(100_000);
    expect(refused.length / links.size).toBeLessThan(0.005);
  });
});
