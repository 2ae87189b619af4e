import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { byIssuer, byNvd } from "../../../../test/fakes/cve-rows.ts";
import { assess } from "./assess.ts";

/** Asks about a product whose records are numbered from 1. A text is a record with NVD's matches, split at ";". */
function product(name, ...records) {
  const candidates = records.map((rows, index) => ({
    id: `CVE-2015-${index + 1}`,
    rows: typeof rows === "string" ? byNvd(name, ...rows.split("; ")) : rows,
  }));
  return (version, ...editions) => {
    const assessment = assess({ product: name, version, editions }, candidates);
    const listed = [...assessment.judgements].map(
      ([id, { verdict }]) => id.slice(9) + (verdict === "unknown" ? "?" : ""),
    );
    const codes = (messages) => messages.map(({ code }) => code.replace("cve_verdict.", ""));
    const doubts = codes(assessment.doubts.map(({ reason }) => reason));
    const answer = listed.join(" ") || (doubts.length > 0 ? "doubt" : "clear");
    return { ...assessment, answer, doubts, notes: codes(assessment.notes) };
  };
}

describe("one record", () => {
  it.each([
    // product, matches, affected, not affected, unknown
    ["openbsd:openssh", "<=7.2 update:p2", "7.2|7.2p1|7.2p2|7.2-P2", "7.2p3|7.3p1", "7.2p2-hpn14"],
    ["isc:bind", "<=9.10.2 update:p2", "9.10.2-P1|9.10.2-P2|9.10.2rc1", "9.10.2-P3", "9.10.2-S3"],
    ["sudo:sudo", "<=1.9.5 update:patch1", "1.9.5p1", "1.9.5p2", ""],
    ["ntp:ntp", "<=4.2.8 update:p9", "4.2.8p9", "4.2.8p10", ""],
    ["proftpd:proftpd", "<=1.3.3 update:d; =1.3.5", "1.3.3c|1.3.3d|1.3.5", "1.3.3e|1.3.5a", ""],
    ["acme:nt", "<=4.0 update:sp3", "4.0 SP3|4.0 Service Pack 2", "4.0 SP4", ""],
    ["linux:linux_kernel", "<=2.6.21 update:rc7", "2.6.21-rc7", "2.6.21-rc8|2.6.21.1", "2.6.21"],
    ["acme:tool", "<=9.6", "9.6p1|9.6 SP2", "9.6.1", "9.6-custom"],
    ["acme:tool", "<=9.6 update:-", "9.6", "9.6p1", ""],
    ["openssl:openssl", ">=1.0.1 <1.0.1g", "1.0.1|1.0.1f", "1.0.1g|1.0.1za", ""],
    ["cisco:ios", "=15.2\\(4\\)m3; =12.2t", "15.2(4)M3", "15.2(4)M4|15.2(4)E3", "12.2(15)T3"],
    ["cisco:ios", ">=15.2\\(4\\)m <15.2\\(4\\)m5", "15.2(4)M|15.2(4)M3", "15.2(4)M5", ""],
    ["cisco:ios_xe", "=17.3.4a; =3.10s.0", "17.03.04a|3.10.0S", "17.3.4|17.3.5", ""],
    ["cisco:asa", ">=9.8 <9.8.4.32", "9.8(4)29|9.8(4.29)", "9.8(4)32", ""],
    ["juniper:junos", "=21.4 update:r3-s4", "21.4R3-S4|21.4R3-S4.9", "21.4R3-S5|21.4R3", "21.4"],
    ["ivanti:connect_secure", "=9.1 update:r18", "9.1R18|9.1-r18|9.1R18.0", "9.1R18.5|22.7R2", "9.1.18"],
    ["paloaltonetworks:pan-os", "=10.2.9 update:-", "10.2.9", "10.2.9-h1", ""],
    ["f5:big-ip", ">=17.1.0 <17.1.0.3", "17.1.0.2|17.1.0 HF1", "17.1.0.3|17.1.1", ""],
    ["oracle:jdk", "=1.8.0 update:update_51", "8u51|8.0.51|1.8.0_51-b16", "8u60|1.8.0_392", "8u45|8|17"],
    ["oracle:jdk", "=17.0.9", "17.0.9+9|17u9", "17.0.10|21.0.1", "17.0.2"],
    ["vmware:esxi", "=7.0 update:update_3", "7.0 U3|7.0 Update 3|7.0.3", "7.0 U2|8.0.1", "7.0"],
    ["adobe:coldfusion", "=2021 update:update5", "2021 Update 5|2021.0.05.330109", "2021 Update 6", "2021"],
    [
      "microsoft:exchange_server",
      "=2019 update:cumulative_update_12",
      "2019 CU12|2019 Cumulative Update 12",
      "2019 CU13|2016 CU12",
      "2019|15.2.1118.7",
    ],
    ["microsoft:exchange_server", ">=15.2.0 <15.02.1118.026", "15.2.1118.7", "15.2.1118.26", "2019 CU12"],
    ["microsoft:windows_10", "<10.0.19045.3803", "19045.2965", "10.0.19045.3803", "10|11|22H2|1809"],
    ["checkpoint:gaia", "=r81.10", "R81.10|81.10|R81.10 Take 150", "R81.20", "4.1"],
    ["citrix:netscaler_gateway", ">=13.1 <13.1-49.15", "13.1-48.47|13.1 Build 48.47|13.1.48.47", "13.1-49.15", ""],
    ["debian:debian_linux", "=12.0", "12|12.5", "13", ""],
    ["acme:suite", ">=15.0 <15.2.4", "15.1.0", "15.2.4", "2019|R81.10|9.1R18|15.2(4)M|7.0 U3|2019 CU12|15.2 U3"],
    ["acme:suite", ">=3.2.6 <2026.1.5", "4.0.0|2025.3.1", "2026.1.5|3.2.5", ""],
    ["acme:suite", "=5.0.1; =-; =preview", "5.0.1", "6.0.0", ""],
    ["acme:suite", "=-", "", "", "6.0.0"],
    ["acme:office", "=xp", "XP", "", "16.0.1"],
    ["acme:tool", "<2.0", "", "", "latest|abc|<3|>=3.0|3.0 to 4.0|3.0-4.0|3.0, 3.1|3.0+|^3.0|3.0..4.0|*|9f1c2ab34d56"],
  ])("%s %s", (name, matches, affected, clear, unknown) => {
    const ask = product(name, matches);
    const expected = Object.entries({ "^1$": affected, "^clear$": clear, "^(1\\?|doubt)$": unknown });
    for (const [answer, versions] of expected) {
      for (const version of versions.split("|").filter(Boolean))
        expect(ask(version).answer, version).toMatch(new RegExp(answer));
    }
  });

  it("reads a branch and build as one version (F29)", () => {
    const branch = (version, lessThanOrEqual) => ({ version, lessThanOrEqual, versionType: "patch" });
    const ask = product("acme:adc", byIssuer("Acme:ADC", [branch("14.1", "73.32"), branch("13.1", "63.21")]));
    const answers = ["14.1-73.32", "13.1-48.47", "14.1-99.99", "20.1-1.1"].map((version) => ask(version).answer);
    expect(answers).toEqual(["1", "1", "clear", "clear"]);
  });

  it("takes the year in a product's name for no series of its range", () => {
    const rows = byIssuer("Acme:Studio 2022", [">= 17.7.0, < 17.7.7"], { cpes: ["cpe:2.3:a:acme:studio:2022:*"] });
    expect(product("acme:studio", rows)("17.7.1").answer).toBe("1");
  });

  it("doubts only the versions whose status the issuer does not know", () => {
    const ask = product("acme:tool", byIssuer("Acme:Tool", [{ version: "1.0", lessThan: "1.5", status: "unknown" }]));
    expect([ask("1.2").answer, ask("1.5").answer]).toEqual(["1?", "clear"]);
  });

  it("clears a version that is named after a later year than a record in the older scheme", () => {
    const ask = product("acme:ide", "<=14.1", "<2023.2");
    expect([ask("2023.2").answer, ask("2016.1").answer]).toEqual(["clear", "1? 2"]);
  });

  it("is unknown if only KEV names the product", () => {
    expect(product("acme:tool", "<1.0", [])("2.0.0")).toMatchObject({ answer: "2?", doubts: ["no_ranges"] });
  });
});

describe("editions (F26)", () => {
  const jenkins = product("jenkins:jenkins", ">=2.483 <2.551 edition:-; >=2.492.1 <2.541.2 edition:lts");
  const gitlab = product("gitlab:gitlab", ">=18.8.0 <18.8.4 edition:enterprise");
  const player = product("acme:player", "<11.2.5 system:linux; <18.0.2 system:windows");
  const both = product("gitlab:gitlab", [
    ...byNvd("gitlab:gitlab", "<18.8.4 edition:enterprise"),
    ...byIssuer("GitLab:GitLab", ["< 18.8.4"]),
  ]);

  it.each([
    [jenkins, "2.541.2", ["lts"], "clear", false],
    [jenkins, "2.541.3 LTS", [], "clear", false],
    [jenkins, "2.541.1", ["lts"], "1", false],
    [jenkins, "2.545", ["weekly"], "1", false],
    [jenkins, "2.541.2", [], "1?", true],
    [jenkins, "2.541.3", [], "1?", true],
    [jenkins, "2.545", [], "1", true],
    [jenkins, "2.500", [], "1", false],
    [jenkins, "2.551", [], "clear", false],
    [gitlab, "18.8.3", ["community"], "clear", false],
    [gitlab, "18.8.3-ce", [], "clear", false],
    [gitlab, "18.8.3", ["ee"], "1", false],
    [gitlab, "18.8.3", [], "1", true],
    [gitlab, "18.8.3", ["lts", "x64"], "1", true],
    [gitlab, "18.8.3", ["gold"], "1?", true],
    [both, "18.8.3", ["community"], "1?", true],
    [player, "12.0.0", ["linux"], "clear", false],
    [player, "12.0.0", ["windows"], "1", false],
    [player, "12.0.0", [], "1", true],
  ])("case %#", (ask, version, editions, answer, hasNote) => {
    const assessment = ask(version, ...editions);
    const note = assessment.judgements.get("CVE-2015-1")?.note?.text ?? "";
    expect([assessment.answer, note.includes("depends on the edition")]).toEqual([answer, hasNote]);
  });
});

describe("a series (F30)", () => {
  const tomcat = product("apache:tomcat", ">=9.0.1 <9.0.113", ">=10.1.0 <10.1.50", "<10.0.2", "=9.0.7");
  const firefox = product("mozilla:firefox", "<146.0", "<147.0", "<146.0.1", ">=128.0 <140.7.0 edition:esr");
  const openssl = product("openssl:openssl", ">=1.1.1k <1.1.1t", ">=3.0.0 <3.0.8");

  it.each([
    [tomcat, "9", "1? 3 4?"],
    [tomcat, "9.x", "1? 3 4?"],
    [tomcat, "9.0", "1? 3 4?"],
    [tomcat, "9.0.*", "1? 3 4?"],
    [tomcat, "10.x.x", "2? 3?"],
    [tomcat, "12", "doubt"],
    [openssl, "1.1.1*", "1?"],
    [firefox, "146.x", "2 3?"],
  ])("case %# asks for the full version", (ask, version, answer) => {
    expect(ask(version)).toMatchObject({ answer, doubts: ["series"], notes: ["series_judged"] });
  });

  it.each([
    [firefox, "146", "2 3"],
    [firefox, "147", "clear"],
    [openssl, "1.1.1", "clear"],
  ])("case %# is a whole version", (ask, version, answer) => {
    expect(ask(version)).toMatchObject({ answer, doubts: [], notes: [] });
  });

  it("needs no note if every listed range holds the release of that name", () => {
    expect(tomcat("10.1")).toMatchObject({ answer: "2", notes: [] });
  });

  it("is clear if it may be one release, and no range touches any of it", () => {
    expect(tomcat("11.0")).toMatchObject({ answer: "clear", notes: ["series_judged"] });
  });
});

describe("a distribution's package version (F31)", () => {
  const openssh = product("openbsd:openssh", ">=8.6 <9.8", "<=3.3");

  it.each(["1:9.6p1-3ubuntu13", "9.6p1-3", "9.6_p1-r0", "9.6p1-1.fc40.2", "9.6p1-150600.6.3.1"])("%s", (version) => {
    expect(openssh(version)).toMatchObject({ answer: "1", notes: ["package_version"], upgrade_to: "9.8" });
  });

  it.each([
    ["acme:magick", "<7.1.0-62", "7.1.0-61", "7.1.0-62"],
    ["acme:firewall", "<7.0.1-5035", "7.0.1-5030", "7.0.1-5040"],
    ["canonical:apport", "<2.20.11-0ubuntu82.5", "2.20.11-0ubuntu82.4", "2.20.11-0ubuntu82.6"],
  ])("is not what %s has", (name, matches, affected, fixed) => {
    const ask = product(name, matches);
    expect([ask(affected), ask(fixed)]).toMatchObject([
      { answer: "1", notes: [] },
      { answer: "clear", notes: [] },
    ]);
  });
});

describe("the upgrade", () => {
  it.each([
    ["stays on its branch", [">=9.0.0 <9.0.5; >=10.0.0 <10.0.3", ">=9.0.0 <9.0.8"], "9.0.8", []],
    ["passes a fix that another record affects", ["<9.0.5", ">=9.0.4 <9.0.7"], "9.0.7", []],
    ["leaves a branch that has no fix", [">=9.0.0 <9.0.5", ">=8.0.0 <10.0.3"], "10.0.3", []],
    ["names what stays open", ["<9.0.5", ">=9.0.0", "=-"], "9.0.5", ["CVE-2015-2", "CVE-2015-3"]],
    ["comes from another record if need be", ["<=9.0.4", ">=9.0.3 <9.0.6"], "9.0.6", []],
    [
      "is a release rather than a candidate",
      ["<9.1.0-rc1", ">=9.0.5 <9.0.6; >=9.0.9 <9.0.10", "<8.0.0; >=9.1.1 <9.1.2"],
      "9.1.2",
      [],
    ],
    ["is none if the only fix is listed", ["<10.0; =10.0 update:-"], null, []],
    ["is none if no fix is named", ["<=9.0.4"], null, []],
    ["is none if nothing is affected", [">=9.0.2 <9.0.4"], null, []],
  ])("%s", (_, records, upgrade_to, upgrade_leaves) => {
    expect(product("acme:tool", ...records)("9.0.1")).toMatchObject({ upgrade_to, upgrade_leaves });
  });

  it("keeps to the edition", () => {
    const ask = product("jenkins:jenkins", "<2.551 edition:-; <2.541.2 edition:lts");
    expect([ask("2.492.1", "lts").upgrade_to, ask("2.500").upgrade_to]).toEqual(["2.541.2", "2.551"]);
  });

  it("leaves open just what a question about it lists, and no other fix leaves less", () => {
    const version = fc
      .tuple(fc.nat(2), fc.nat(2), fc.nat(3))
      .map((numbers) => `${numbers[0] + 1}.${numbers[1]}.${numbers[2] + 1}`);
    const match = fc.tuple(version, version, fc.constantFrom("<", "<=")).map(([a, b, sign]) => {
      const [start, end] = [a, b].sort();
      return `>=${start} ${sign}${end}`;
    });
    const records = fc.array(fc.array(match, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(records, version, (matches, installed) => {
        const ask = product("acme:tool", ...matches.map((each) => each.join("; ")));
        const { upgrade_to, upgrade_leaves, judgements } = ask(installed);
        if (upgrade_to === null) return;
        expect(upgrade_to > installed).toBe(true);
        expect([...ask(upgrade_to).judgements.keys()]).toEqual(upgrade_leaves);
        const named = matches.flatMap((each, at) =>
          each
            .flatMap((one) => /<(\d.*)/.exec(one)?.[1] ?? [])
            .filter((fix) => !ask(fix).judgements.has(`CVE-2015-${at + 1}`)),
        );
        expect(named).toContain(upgrade_to);
        const mends = (fix) => [...judgements.keys()].some((id) => !ask(fix).judgements.has(id));
        for (const fix of named.filter((each) => each > installed && mends(each))) {
          expect(ask(fix).judgements.size).toBeGreaterThanOrEqual(upgrade_leaves.length + Number(fix < upgrade_to));
        }
      }),
      { numRuns: 150 },
    );
  });
});

it("takes any text as a version, and calls none clear that has no number", () => {
  const ask = product("acme:tool", ">=1.0 <2.0.1", "=3.0 update:sp1");
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.stringMatching(/^[\d.:~+()*xrpu -]{1,12}$/)), (text) => {
      if (ask(text).answer === "clear") expect(text).toMatch(/\d/);
    }),
    { numRuns: 1000 },
  );
});
