import { expect, it } from "vitest";
import { findingKey, isKeyOf } from "./finding-key.ts";

it.each([
  ["npm", "@acme/demo", "npm/@acme/demo#GHSA-aaaa"],
  ["PyPI", "Demo_Kit", "PyPI/demo-kit#GHSA-aaaa"],
  ["Debian:11", "demo", "Debian/demo#GHSA-aaaa"],
  ["Debian:12", "demo", "Debian/demo#GHSA-aaaa"],
])("keys a finding in %s %s as %s", (ecosystem, name, key) => {
  expect(findingKey({ ecosystem, name }, "GHSA-aaaa")).toBe(key);
});

it.each([
  ["PyPI/demo#GHSA-aaaa", true],
  ["PyPI/demo#PYSEC-2024-1", true],
  ["PyPI/demo#cve-2024-1001", true],
  ["PyPI/demo#CVE-2024-100", false],
  ["PyPI/demo-kit#GHSA-aaaa", false],
  ["npm/demo#GHSA-aaaa", false],
  ["PyPI/demo#", false],
])("%s names a finding whose group of aliases has grown: %s", (key, names) => {
  const advisory = { id: "GHSA-aaaa", aliases: ["CVE-2024-1001", "PYSEC-2024-1"] };
  expect(isKeyOf(key, { ecosystem: "PyPI", name: "Demo" }, advisory)).toBe(names);
});
