import { expect, it } from "vitest";
import { describeKeyFacts, describeTally, passageAround } from "./summary.ts";

const claim = (text: string, status: string) => ({ text, status, evidence_id: "call", recorded: null });
const [id, score] = [claim("CVE-2024-1001", "supported"), claim("7.5", "contradicted")];

it.each([
  [[], [], undefined],
  [[id, score, id], [], "2 values checked (1 supported, 1 contradicted), 0 not checked."],
  [[], [{ text: "9.8" }], "0 values checked, 1 not checked."],
  [[id], null, "1 value checked (1 supported), and any others neither checked nor counted."],
])("counts %j and %j", (claims, unchecked, expected) => {
  expect(describeTally({ claims, unchecked })).toBe(expected);
});

const BARE = { id: "CVE-2024-1001", nickname: null, cvss: null, epss: null, kev: null, kev_checked: false, fixes: [] };

it.each([
  [{}, "CVE-2024-1001: no CVSS score found · KEV unknown · no fixed version found"],
  [{ kev_checked: true }, "· not listed in KEV ·"],
  [{ kev: { date_added: "2024-04-01", ransomware: "known" } }, "in KEV since 2024-04-01 · used by ransomware"],
  [
    { nickname: "Quince", cvss: { score: 10, severity: "CRITICAL", version: "3.1" } },
    "(Quince): CVSS 10.0 critical (v3.1)",
  ],
  [{ fixes: [{ product: "desk", versions: ["1.4", "2.1"] }] }, "fixed in desk 1.4, 2.1"],
  [{ kev_checked: true, kev_as_of: "2024-01-02" }, "not listed in KEV as of 2024-01-02"],
])("words the key facts %j", (facts, expected) => {
  expect(describeKeyFacts({ ...BARE, ...facts })).toContain(expected);
});

it("cuts a passage between words, so that no version is shown in part", () => {
  const versions = "10.20.30.40 ".repeat(20);
  const passage = passageAround(`${versions}is 7.5 in ${versions}`, { start: 243, end: 246 });
  expect(passage).toMatch(/^…( 10\.20\.30\.40)+ is 7\.5 in (10\.20\.30\.40 )+…$/);
});
