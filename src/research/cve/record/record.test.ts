import { describe, expect, it } from "vitest";
import { affecting, cpeMatch, issuerSays, metric, nvdRecord } from "../../../../test/fakes/cve-feeds.ts";
import { factsFromNvd } from "./from-nvd.ts";

const read = (fields) => factsFromNvd({ cve: nvdRecord("CVE-2024-0001", "A flaw.", fields) })!;
const [NVD, CNA, ADP] = ["nvd@nist.gov", "cna@acme.example", "134c704f-9b21-4f2e-91b3-4a467353bcc0"];

describe("the headline score", () => {
  const listed = [metric(CNA, 5.5), metric(NVD, 7.1, "3.1", "Primary"), metric(ADP, 5.5)];
  it.each(["012", "021", "102", "120", "201", "210"])("is NVD's in the order %s, and the others stay", (order) => {
    const { cvss, scores } = read({ metrics: { cvssMetricV31: [...order].map((index) => listed[index]) } });
    expect(cvss).toEqual({ version: "3.1", score: 7.1, severity: "HIGH", vector: `CVSS:3.1/BY:${NVD}`, source: NVD });
    expect(scores.map(({ source }) => source)).toEqual([NVD, CNA, "CISA-ADP"]);
  });

  it.each([
    ["4.0 alone", { cvssMetricV40: [metric(CNA, 8.7, "4.0")] }, [8.7, "4.0", CNA]],
    [
      "NVD's 3.1 before the issuer's 4.0",
      { cvssMetricV40: [metric(CNA, 9, "4.0", "Primary")], cvssMetricV31: [metric(NVD, 5)] },
      [5, "3.1", NVD],
    ],
    [
      "one author's 4.0 before their 3.1",
      { cvssMetricV40: [metric(CNA, 4, "4.0")], cvssMetricV31: [metric(CNA, 5)] },
      [4, "4.0", CNA],
    ],
    [
      "anyone's 3.1 before NVD's 3.0",
      { cvssMetricV30: [metric(NVD, 9, "3.0")], cvssMetricV31: [metric("x", 5)] },
      [5, "3.1", "x"],
    ],
    ["2.0 when there is nothing else", { cvssMetricV2: [metric(NVD, 10, "2.0")] }, [10, "2.0", NVD]],
    ["0.0, which is a score", { cvssMetricV31: [metric(CNA, 0)] }, [0, "3.1", CNA]],
  ])("is %s", (_, metrics, expected) => {
    const { score, version, source } = read({ metrics }).cvss!;
    expect([score, version, source]).toEqual(expected);
  });

  it("is null where nobody scored it, SSVC or not", () => {
    const facts = read({ metrics: { ssvcV203: [{ ssvcData: { options: [{ technicalImpact: "total" }] } }] } });
    expect(facts).toMatchObject({ cvss: null, scores: [], ssvc: { technical_impact: "total" } });
  });
});

describe("NVD's ranges", () => {
  it("keep each fix with its own product, and invent none", () => {
    const { affected } = read(
      affecting(
        cpeMatch("acme:server", { versionEndExcluding: "2.4.64" }),
        cpeMatch("acme:proxy", { versionEndExcluding: "2.4.66" }),
        cpeMatch("acme:desk", { versionStartExcluding: "1", versionEndIncluding: "3.1" }),
        cpeMatch("acme:xml\\:\\:parser", {}, "9.6:p1"),
      ),
    );
    expect(affected.map(({ product, range, fixed }) => [product, range, fixed])).toEqual([
      ["server", "< 2.4.64", "2.4.64"],
      ["proxy", "< 2.4.66", "2.4.66"],
      ["desk", "> 1, <= 3.1", null],
      ["xml::parser", "9.6-p1", null],
    ]);
  });

  it("show a platform as a condition, never as affected", () => {
    const nodes = [
      { cpeMatch: [cpeMatch("acme:viewer")] },
      { cpeMatch: [cpeMatch("microsoft:windows", { vulnerable: false }, "-:*")] },
    ];
    expect(read({ configurations: [{ operator: "AND", nodes }] }).affected).toMatchObject([
      { product: "viewer", condition: "on microsoft windows" },
    ]);
  });
});

describe("the issuer's ranges", () => {
  const row = (version, fields = {}) => ({ version, status: "affected", ...fields });
  const clear = (version, fields) => row(version, { status: "unaffected", ...fields });
  it.each([
    [[row("1.0", { lessThan: "1.5" })], [">= 1.0, < 1.5 → 1.5"]],
    [[row("0", { lessThanOrEqual: "1.5" })], ["<= 1.5"]],
    [[row("2.0", { lessThan: "*" })], [">= 2.0"]],
    [[row("3.1", { lessThan: "3.1" })], ["< 3.1 → 3.1"]],
    [[row("< 5.33.0")], ["< 5.33.0 → 5.33.0"]],
    [[row(">= 1.2, < 1.4")], [">= 1.2, < 1.4 → 1.4"]],
    [[row("2.1 and earlier")], ["<= 2.1"]],
    [[row("8.6", { lessThan: "8.6.0" })], ["< 8.6.0 → 8.6.0"]],
    [[row("0", { lessThan: "3.0.2 or later" })], ["< 3.0.2 → 3.0.2"]],
    [[row("14.3-RELEASE", { lessThan: "p16" })], [">= 14.3-RELEASE, < 14.3-RELEASE-p16 → 14.3-RELEASE-p16"]],
    [[row("4.0.0-4.0.11")], [">= 4.0.0, <= 4.0.11"]],
    [[row("3.10.0-1160.2.1")], ["3.10.0-1160.2.1 ?"]],
    [[row(">= 8.0.0"), clear(">= 7.19.16"), clear(">= 8.6.0"), clear(">= 8.5.4")], [">= 8.0.0, < 8.5.4 → 8.5.4"]],
    [
      [
        row("5.2", {
          lessThan: "5.2.9-h1",
          changes: ["5.2.0-h3", "5.2.8-h2"].map((at) => ({ at, status: "unaffected" })),
        }),
      ],
      [">= 5.2, < 5.2.0-h3 → 5.2.0-h3", ">= 5.2.8, < 5.2.8-h2 → 5.2.8-h2"],
    ],
    [[row("7.x")], [">= 7, <= 7.x"]],
    [[row("builds before spring")], ["builds before spring ?"]],
    [[row("1da177e4c3f4", { lessThan: "9f1c2ab34d56", versionType: "git" })], ["given as commits ?"]],
    [[clear("1.0", { lessThan: "2.0" })], []],
    [
      [
        row("2.0", {
          lessThan: "*",
          changes: [
            { at: "2.4", status: "affected" },
            { at: "2.3.1", status: "unaffected" },
            { at: "2.12", status: "unaffected" },
          ],
        }),
      ],
      [">= 2.0, < 2.3.1 → 2.3.1", ">= 2.4, < 2.12 → 2.12"],
    ],
  ])("reads %j", (versions, expected) => {
    expect(described(issuerSays("Acme", "Tool", versions))).toEqual(expected);
  });

  it("works out what is left when all is affected but the listed versions", () => {
    const versions = [
      row("6.1"),
      clear("6.11", { lessThanOrEqual: "*" }),
      clear("0", { lessThan: "6.1" }),
      clear("6.6.50", { lessThanOrEqual: "6.6.*" }),
    ];
    expect(described(issuerSays("Linux", "Linux", versions, { defaultStatus: "affected" }))).toEqual([
      ">= 6.1, < 6.6.50 → 6.6.50",
      "> 6.6.*, < 6.11 → 6.11",
    ]);
  });

  it.each([
    [[row("1.0", { lessThanOrEqual: "1.6.2" }), clear("1.6.3")], [">= 1.0, <= 1.6.2"]],
    [[clear("6.1")], ["< 6.1 → 6.1", "> 6.1 (not stated) ?"]],
  ])("does not call the versions after a fix affected by default: %j", (versions, expected) => {
    expect(described(issuerSays("Acme", "Tool", versions, { defaultStatus: "affected" }))).toEqual(expected);
  });

  it("leaves out commits only where the same product is also given by its releases", () => {
    const commits = [row("1da177e4c3f4", { lessThan: "9f1c2ab34d56", versionType: "git" })];
    const affectedData = [
      { vendor: "Acme", product: "Core", versions: commits },
      { vendor: "Acme", product: "Core", versions: [row("< 2")] },
      { vendor: "Acme", product: "Shell", versions: commits },
    ];
    expect(described({ affected: [{ affectedData }] })).toEqual(["< 2 → 2", "given as commits ?"]);
  });

  function described(fields) {
    return read(fields).affected.map(
      ({ range, fixed, bounds }) => `${range}${fixed ? ` → ${fixed}` : ""}${bounds ? "" : " ?"}`,
    );
  }
});

it("reads times as UTC, merges repeated references and drops placeholder CWEs", () => {
  const facts = read({
    references: [
      { url: "https://a.example", tags: ["Patch"] },
      { url: "https://a.example", tags: ["Exploit"] },
    ],
    weaknesses: [{ description: [{ value: "NVD-CWE-noinfo" }, { value: "CWE-79" }, { value: "CWE-79" }] }],
  });
  expect(facts).toMatchObject({
    published: "2024-03-01T10:00:00.000Z",
    references: [{ url: "https://a.example", tags: ["Patch", "Exploit"] }],
    cwes: ["CWE-79"],
  });
});

it.each([null, {}, { cve: { id: 7 } }, { cve: nvdRecord("CVE-2024-0001", "", { published: "soon" }) }])(
  "passes over the broken item %j",
  (item) => {
    expect(factsFromNvd(item)).toBeUndefined();
  },
);
