import fc from "fast-check";
import { expect, it } from "vitest";
import { findAdvisoryIds, lacksRevision, parseAdvisoryId } from "./id.ts";

const IDS = [
  ...["GHSA-jfh8-c2jp-5v3q", "PYSEC-2021-142", "GO-2023-2102", "RUSTSEC-2020-0071", "MAL-2022-1", "OSV-2020-744"],
  ...["GSD-2022-1002521", "DSA-5417-1", "DSA-5417", "DLA-0003-1", "USN-6315-1", "RHSA-2024:4312", "RLSA-2023:0946"],
  ...["ALSA-2024:4312", "ALPINE-CVE-2023-46850", "DEBIAN-CVE-2024-6387", "UBUNTU-CVE-2023-21400", "CVE-2024-6387"],
  ...["BIT-apache-solr-2021-33813", "openSUSE-SU-2024:10303-1", "SUSE-SU-2015:0962-1", "ASB-A-299477569"],
];

it.each([
  [" ghsa-JFH8-c2jp-5v3q. ", "GHSA-jfh8-c2jp-5v3q"],
  ["[DSA 5417-1]", "DSA-5417-1"],
  ["PYSEC‑2021–142", "PYSEC-2021-142"],
  ["rhsa-2024-4312", "RHSA-2024:4312"],
  ["https://github.com/acme/demo/security/advisories/GHSA-jfh8-c2jp-5v3q#top", "GHSA-jfh8-c2jp-5v3q"],
  ["https://rustsec.org/advisories/RUSTSEC-2020-0071.html", "RUSTSEC-2020-0071"],
  ["https://access.redhat.com/errata/RHSA-2024%3A4312", "RHSA-2024:4312"],
  ["GHSA-jfh8-c2jp", undefined],
  ["GO-2023-2102 GO-2023-2103", undefined],
  ["go-redis", undefined],
  ["", undefined],
])("%j is read as %s", (typed, id) => {
  expect(parseAdvisoryId(typed)).toBe(id);
});

it("finds no id inside a word", () => {
  expect(findAdvisoryIds("django-2023-1234, normal-2022-1, ECDSA-256, GHSA-jfh8-c2jp-5v3qq")).toEqual([]);
});

it("tells a notice's number from one of its revisions", () => {
  expect(IDS.filter(lacksRevision)).toEqual(["DSA-5417"]);
});

it("finds each id once and in its place, in any case and between any separators", () => {
  const typed = fc.record({
    id: fc.constantFrom(...IDS),
    recase: fc.constantFrom("toUpperCase", "toLowerCase", "toString"),
    after: fc.constantFrom(" ", ",", '","', "\n", ") é ", "/", ". ", "</td><td>"),
  });
  fc.assert(
    fc.property(fc.array(typed), (parts) => {
      const text = parts.map(({ id, recase, after }) => id[recase]() + after).join("");
      const found = findAdvisoryIds(text);
      expect(found.map(({ id }) => id)).toEqual(parts.map(({ id }) => id));
      for (const { id, start, end } of found) expect(parseAdvisoryId(text.slice(start, end))).toBe(id);
    }),
  );
});
