import fc from "fast-check";
import { expect, it } from "vitest";
import { parseRobots, robotsAllow } from "./robots.ts";

const allows = (file: string, path: string) => robotsAllow(parseRobots(file.replaceAll("|", "\n")), path);

it.each([
  ["Disallow: /a", "/a/b", false],
  ["Disallow: /a", "/A", true],
  ["Disallow: /a", "/b/a", true],
  ["Disallow:", "/a", true],
  ["Disallow: / # all", "/a", false],
  ["Disallow: /", "/robots.txt", true],
  ["Disallow: /|Allow: /a", "/a", true],
  ["Allow: /a|Disallow: /a/b", "/a/b", false],
  ["Allow: /a|Disallow: /a", "/a", true],
  ["Disallow: /a|Allow: /a", "/a", true],
  ["Disallow: /*.pdf$", "/x/y.pdf", false],
  ["Disallow: /*.pdf$", "/x/y.pdf?v=1", true],
  ["Disallow: /*?print", "/x?print=1", false],
  ["Disallow: /a$b", "/a$b", false],
  ["Disallow: /a%2Ab", "/a*b", false],
  ["Disallow: /año", "/a%c3%b1o", false],
  ["Disallow: /%7Eana", "/~ana", false],
  ["Disallow: /private", "/%70rivate", false],
  ["Disallow: /a%2Fb", "/a/b", true],
  ["Sitemap: /map|nonsense|Disallow: /a", "/a", false],
])("under %j, %s is allowed: %s", (rules, path, expected) => {
  expect(allows(`User-agent: *|${rules}`, path)).toBe(expected);
});

it.each([
  ["User-agent: *|Disallow: /|User-agent: VIGIA/1.0|Disallow:", true],
  ["User-agent: vigia|Allow: /b|User-agent: *|Allow: /|User-agent: vigia|Disallow: /a", false],
  ["User-agent: other|Sitemap: /map|User-agent: vigia||Disallow: /", false],
  ["User-agent: vigia-bot|Disallow: /", true],
  ["Disallow: /|User-agent: *|Allow: /b", true],
  ["\ufeffuser-agent : *\rdisallow : /\r\n", false],
])("finds its own groups in %j", (file, expected) => {
  expect(allows(file, "/a")).toBe(expected);
});

it("matches wildcards as a regular expression would", () => {
  const over = (characters: string) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 7 });
  fc.assert(
    fc.property(over("ab*"), fc.constantFrom("", "$"), over("ab"), (pattern, end, path) => {
      const expression = new RegExp(`^/${pattern.replaceAll("*", ".*")}${end}`);
      expect(allows(`User-agent: *|Disallow: /${pattern}${end}`, `/${path}`)).toBe(!expression.test(`/${path}`));
    }),
    { numRuns: 1000 },
  );
});

it("ends on a pattern that would make a regular expression backtrack for years", () => {
  expect(allows(`User-agent: *|Disallow: /${"*a".repeat(500)}b`, `/${"a".repeat(4000)}`)).toBe(true);
});
