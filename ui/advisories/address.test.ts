import { expect, it } from "vitest";
import { parseAdvisoryId } from "../../src/research/advisories/records/id.ts";
import { advisoryAddress } from "./address.ts";

it.each([
  "GHSA-jfh8-c2jp-5v3q",
  " ghsa\u2011jfh8\u2011c2jp\u20115v3q. ",
  "https://github.com/advisories/GHSA-jfh8-c2jp-5v3q",
  "pysec-2021-142",
  "GO-2022-0969",
  "RUSTSEC-2021-0078",
  "MAL-2025-47141",
  "DSA-5417",
  "DSA 5417-1",
  "USN-6859-1",
  "RHSA-2024:4312",
  "openSUSE-SU-2024:0001-1",
  "DEBIAN-CVE-2024-6387",
  "BIT-node-min-2023-44487",
  "CGA-2222-3333-4444",
])("opens %j as the id that the server reads in it", (typed) => {
  const id = decodeURIComponent(advisoryAddress(typed).replace("/advisories/", ""));
  expect(parseAdvisoryId(id)).toBeDefined();
  expect(parseAdvisoryId(id)).toBe(parseAdvisoryId(typed));
});

it.each(["", "go 1.21", "go-1.21", "DSA 1024", "mini-html-path-test", "MS17-010", "fix for GO-2022-0969"])(
  "leaves %j to the search",
  (typed) => expect(advisoryAddress(typed)).toBeUndefined(),
);
