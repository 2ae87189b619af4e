import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { describeWith, sharedPath } from "../../../test/support/needs.ts";
import { scoreVector } from "./cvss.ts";

it.each([
  ["CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:C/C:H/I:H/A:H/E:U", "3.1", 10, "CRITICAL"],
  ["CVSS:3.0/AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:N", "3.0", 0, "NONE"],
  ["CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N", "4.0", 9.3, "CRITICAL"],
  ["AV:N/AC:L/Au:N/C:C/I:C/A:C", "2.0", 10, "HIGH"],
])("scores %s", (vector, version, score, severity) => {
  expect(scoreVector(vector, "X-1")).toEqual({ version, score, severity, vector, source: "X-1" });
});

it.each(["", "high", "9.8", "CVSS:3.1/AV:N/AC:L", "CVSS:3.1/AV:Z/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H", "CVSS:5.0/AV:N"])(
  "estimates nothing for %j",
  (vector) => expect(scoreVector(vector, "X-1")).toBeUndefined(),
);

describeWith({ shared: "data/vectors/cvss" }, "Red Hat's cases", () => {
  it("match in every base score", () => {
    const cases = readdirSync(sharedPath("data/vectors/cvss"))
      .flatMap((file) => readFileSync(sharedPath("data/vectors/cvss", file), "utf8").trim().split("\n"))
      .map((line) => line.split(/ - \(?/));
    expect(cases.length).toBeGreaterThan(3000);
    expect(cases.filter(([vector, scores]) => scoreVector(vector, "")?.score !== Number.parseFloat(scores))).toEqual(
      [],
    );
  });
});
