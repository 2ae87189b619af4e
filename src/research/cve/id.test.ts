import { expect, it } from "vitest";
import { parseCveId } from "./id.ts";

it.each([
  "cve-2021-44228",
  " CVE 2021 44228\n",
  "CVE‑2021–44228",
  "CVE_2021_44228",
  "(CVE-2021-44228).",
  "2021-44228",
  "ＣＶＥ-2021-\u200b44228",
  "CVE-2021-044228",
  "https://nvd.nist.gov/vuln/detail/CVE-2021-44228",
  "https://www.cve.org/CVERecord?id=CVE-2021-44228",
])("understands %j", (typed) => {
  expect(parseCveId(typed)).toBe("CVE-2021-44228");
});

it.each([
  "",
  "CVE-2021-123",
  "CVE-21-44228",
  "CVE-2021-44228x",
  "log4shell",
  "CVE-2021-44228 CVE-2021-45046",
  "GHSA-2021-44228",
])("refuses %j", (typed) => {
  expect(parseCveId(typed)).toBeUndefined();
});
