import { describe, expect, it } from "vitest";
import { byIssuer, byNvd } from "../../../../test/fakes/cve-rows.ts";
import { withSoundFixes } from "./fixes.ts";

const nvd = (...matches) => byNvd("acme:tool", ...matches);
const issuer = (...versions) => byIssuer("Acme:Tool", versions);
const patch = (version, lessThan) => ({ version, lessThan, versionType: "patch" });

describe("a fix", () => {
  it.each([
    ["that is listed itself", nvd("<6.0", "=6.0 update:-"), []],
    ["whose update is listed", nvd("<6.0", "=6.0 update:sp1"), []],
    ["whose release candidate is listed", nvd("<6.0", "=6.0 update:rc1"), ["6.0"]],
    ["where the next range starts", nvd(">=5.0 <6.0", ">=6.0 <6.2"), ["6.2"]],
    ["that the issuer lists", [...nvd("<2.1"), ...issuer("<= 2.1")], []],
    ["that NVD lists under another name", [...byNvd("acme:tool_server", "<2.2"), ...issuer("< 2.1")], ["2.2"]],
    ["in another product's range", [...nvd("<2.1"), ...byNvd("acme:proxy", "<3")], ["2.1", "3"]],
    ["in another edition's range", nvd("<2.551 edition:-", "<2.541.2 edition:lts"), ["2.551", "2.541.2"]],
    ["in another system's range", nvd("<11.2 system:linux", "<18.0 system:windows"), ["11.2", "18.0"]],
    ["in a range of every system", nvd("<11.2 system:linux", "<18.0"), ["18.0"]],
  ])("%s", (_, rows, expected) => {
    expect(withSoundFixes(rows).flatMap(({ fixed }) => fixed ?? [])).toEqual(expected);
  });
});

describe("a range is shown as its author meant it", () => {
  it.each([
    [nvd("<=7.2 update:p2"), ["<= 7.2-p2"]],
    [nvd("<7.2 update:p2"), ["< 7.2-p2"]],
    [nvd("<7.2 update:rc2", "<=6.0 update:-"), ["< 7.2", "<= 6.0"]],
    [issuer(patch("14.1", "73.32"), patch("13.1-FIPS", "7.1")), [">= 14.1, < 14.1-73.32", ">= 13.1, < 13.1-7.1"]],
    [issuer(patch("10.5", "12.3")), [">= 10.5, < 10.5-12.3", ">= 10.5, < 12.3 (status unknown)"]],
    [issuer(patch("8.0", "8.35"), { version: "14.1", lessThan: "73.32" }), [">= 8.0, < 8.35", ">= 14.1, < 73.32"]],
    // As a mirror that kept no `versionType` has it.
    [byIssuer("NetScaler:ADC", [{ version: "14.1", lessThanOrEqual: "73.32" }]), [">= 14.1, <= 14.1-73.32"]],
    [issuer({ version: "10.2", lessThan: "HF 3" }), [">= 10.2, < 10.2-HF3"]],
    [issuer("< 7.6.19", "< 8.0.5", "< 7.17.12"), ["< 7.6.19", "> 7.17.*, < 8.0.5", "> 7.6.*, < 7.17.12"]],
    [issuer("< 7.6.19", "< 7.6.20"), ["< 7.6.19", "< 7.6.20"]],
    [issuer({ version: "0", lessThan: "9.8P19, 9.9.1P16" }), ["< 9.8P19", "> 9.8.*, < 9.9.1P16"]],
    [issuer({ version: "1.3", lessThan: "unspecified" }, "< 1.6"), ["< 1.6"]],
    [issuer({ version: "2.0", lessThan: "unspecified" }, "< 1.6"), ["from 2.0, with no end given", "< 1.6"]],
    [issuer("7.2, 7.3, and 7.4"), ["7.2", "7.3", "7.4"]],
    [issuer("Acme Tool before version 2.3"), ["< 2.3"]],
    [issuer("before 9.0.2, 9.1.x before 9.1.6"), ["< 9.0.2", ">= 9.1.x, < 9.1.6"]],
    [issuer("before 1.2.5, 1.3.2"), ["before 1.2.5, 1.3.2"]],
    [issuer("Globex Viewer before 2.3"), ["Globex Viewer before 2.3"]],
  ])("%#", (rows, expected) => {
    const shown = withSoundFixes(rows);
    expect(shown.map(({ range }) => range)).toEqual(expected);
    expect(withSoundFixes(shown)).toEqual(shown);
  });
});
