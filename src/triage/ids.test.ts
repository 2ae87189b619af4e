import fc from "fast-check";
import { expect, it } from "vitest";
import { idsIn } from "./ids.ts";

it.each([
  ["cve-2021-44228.", "CVE-2021-44228"],
  ["CVE‑2021‑44228, CVE–2024—3400 and CVE 2023 4966", "CVE-2021-44228 CVE-2024-3400 CVE-2023-4966"],
  ["CVE - 2024 - 3094; cve_2014_0160; ＣＶＥ－２０２４－６３８７", "CVE-2024-3094 CVE-2014-0160 CVE-2024-6387"],
  ["CVE-2021-\u200b44228¹", "CVE-2021-44228"],
  ["CVE-2021-44=\n228 and CVE-2024-\n> 3400", "CVE-2021-44228 CVE-2024-3400"],
  [
    "https://a.example/?id=CVE%2D2021%2D44228&b=1 https://a.example/CVE-2024-3400/2024/04",
    "CVE-2021-44228 CVE-2024-3400",
  ],
  ["CVE-2021-44228CVE-2021-45046and more", "CVE-2021-44228 CVE-2021-45046"],
  ["CVE-2024-1708/1709", "CVE-2024-1708 CVE-2024-1709"],
  ["CVE-2023-46805/2024-21887", "CVE-2023-46805 CVE-2024-21887"],
  ["CVE-2021-26855, 26857, -26858 and 27065", "CVE-2021-26855 CVE-2021-26857 CVE-2021-26858 CVE-2021-27065"],
  ["CVE-2024-3400,8080 and CVE-2021-44228, 15000 hosts", "CVE-2024-3400 CVE-2021-44228"],
  ["CVE-2024-2025, 2024-04-12", "CVE-2024-2025"],
  ["CVE-2021-34527/1675", "CVE-2021-34527 CVE-2021-34527/1675"],
  ["CVE-2024-123 CVE-24-1234 CVE-2024-xxxx CVE-2021-4422B", "CVE-2024-123 CVE-24-1234 CVE-2024-XXXX CVE-2021-4422B"],
  ["ghsa-JFH8-c2jp-5v3q, pysec-2021-19, DEBIAN-CVE-2024-6387", "CVE-2024-6387 GHSA-jfh8-c2jp-5v3q PYSEC-2021-19"],
  ["VMSA-2021-0028", "VMSA-2021-0028"],
  ["GO-1234, CVE 2024 5 hosts, a CVE-based list, CWE-79", ""],
])("finds the ids in %j", (text, ids) => {
  expect(idsIn(text).join(" ")).toBe(ids);
});

it("finds an id whatever its case and dashes, among any words", () => {
  const dash = fc.constantFrom("-", "‐", "‑", "–", "—", "−", " ", "_");
  const words = fc.stringMatching(/^[a-bd-z ,.()\n]{0,30}$/);
  const parts = [
    fc.mixedCase(fc.constant("cve")),
    dash,
    fc.integer({ min: 1999, max: 2030 }),
    fc.integer({ min: 1000, max: 9_999_999 }),
  ];
  fc.assert(
    fc.property(...parts, words, words, (cve, between, year, number, before, after) => {
      expect(idsIn(`${before}${[cve, year, number].join(between)} ${after}`)).toEqual([`CVE-${year}-${number}`]);
    }),
  );
});
