import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { kevEntry, loadCves, nvdRecord } from "../../../../test/fakes/cve-feeds.ts";
import { testApp } from "../../../../test/support/app.ts";
import { mirrorReader } from "../../../store/sqlite.ts";
import { MIRROR_FORMAT } from "../mirror/format.ts";
import { nicknamesIn } from "./in-prose.ts";
import { listedSpellings, nicknamesOf } from "./listed.ts";
import { findNickname } from "./nicknames.ts";

describe("a listed nickname", () => {
  it.each([
    ["log4shell", "Log4Shell"],
    ["log 4 shell", "Log4Shell"],
    ["Log4Shell?", "Log4Shell"],
    ["citrixbleed", "Citrix Bleed"],
    ["Citrix‑Bleed", "Citrix Bleed"],
    ["CitrixBleed 2", "Citrix Bleed 2"],
    ["CitrixBleed2", "Citrix Bleed 2"],
    ["ÉTERNAL BLUE", "EternalBlue"],
    ["ms17_010", "MS17-010"],
    ["SeriousSAM", "HiveNightmare"],
    ["regression", undefined],
    ["heartbleed in nginx", undefined],
    ["constructor", undefined],
    ["?!", undefined],
  ])("%s is %s", (text, name) => expect(findNickname(undefined, text)?.name).toBe(name));

  it("gives every CVE of a chain, the main one first", () => {
    expect(findNickname(undefined, "proxyshell")?.ids).toEqual(["CVE-2021-34473", "CVE-2021-34523", "CVE-2021-31207"]);
  });

  it.each([
    ["ghost", true],
    ["Meltdown", true],
    ["poodle", true],
    ["poodle attack", false],
    ["copy fail", true],
    ["copyfail", false],
    ["Looney Tunables", false],
  ])("%s is an ordinary word: %s", (text, is) => expect(findNickname(undefined, text)?.isOrdinaryWord).toBe(is));

  it("is found from its CVE, its own name before a bulletin's", () => {
    const names = nicknamesOf("CVE-2017-0144");
    expect([names[0], names.at(-1)]).toEqual(["EternalBlue", "MS17-010"]);
    expect(nicknamesOf("CVE-2024-1001")).toEqual([]);
  });
});

describe("nicknames in prose", () => {
  it.each([
    ["Patch ProxyShell, then (log4shell). ProxyShell first!", ["ProxyShell", "Log4Shell"]],
    ["CitrixBleed 2 is being exploited", ["Citrix Bleed 2"]],
    ["We fixed CitrixBleed. 2 hosts remain.", ["Citrix Bleed"]],
    ["CitrixBleed\n2 hosts", ["Citrix Bleed"]],
    ["Is Eternal Blue still around? And dirty cow?", ["EternalBlue", "Dirty COW"]],
    ["Heartbleed's impact", ["Heartbleed"]],
    ["Ubuntu is open to GameOver(lay)", ["GameOver(lay)"]],
    ["The proxy logon failed, and the tool shell crashed", []],
    ["StrandHogg 2.0 on phones", ["StrandHogg 2.0"]],
    ["A meltdown in our Ghost blog, the POODLE attack aside", ["POODLE"]],
    ["Huge Dirty COW", ["Huge Dirty COW"]],
    ["unheartbleeding", []],
  ])("%j", (text, names) => expect(nicknamesIn(text).map(({ name }) => name)).toEqual(names));

  it("finds every spelling that is not an ordinary word", () => {
    for (const { spelling, nickname } of listedSpellings().values()) {
      expect(nicknamesIn(`Hosts with ${spelling} are listed.`), spelling).toEqual(
        nickname.isOrdinaryWord ? [] : [nickname],
      );
    }
  });
});

describe("a nickname in the feeds", async () => {
  const app = await testApp();
  const nvd = {
    2024: [
      nvdRecord("CVE-2024-1001", 'A race in Acme Kernel allows root, aka "Rusty Bucket."'),
      nvdRecord("CVE-2024-1002", "A race in Acme Kernel, a different vulnerability than Rusty Bucket."),
      nvdRecord("CVE-2024-1003", "Acme Server leaks memory, aka TeaLeak."),
      nvdRecord("CVE-2024-1004", "Globex Server leaks memory, aka the TeaLeak issue."),
      nvdRecord("CVE-2024-1005", 'Acme Desk hangs, aka the "Walrus" attack.'),
      nvdRecord("CVE-2024-1006", "Cross-site scripting in Walrus 2.0."),
      nvdRecord("CVE-2024-1007", 'Acme Desk hangs, aka "Gateway."'),
      nvdRecord("CVE-2024-1008", 'Acme Desk hangs, aka "Heartbleed."'),
      nvdRecord("CVE-2024-1009", "Acme Gateway runs commands from a proxy token."),
      ...Array.from({ length: 41 }, (_, n) => nvdRecord(`CVE-2024-${2000 + n}`, "A flaw in Acme Gateway.")),
    ],
  };
  const kev = [
    kevEntry("CVE-2024-1009", { shortDescription: "The vulnerability is also known under the moniker of GateCrash." }),
    kevEntry("CVE-2024-3001", { notes: "This vulnerability is part of the GateCrash exploit chain." }),
  ];
  await loadCves(app, { nvd, kev, epss: { "CVE-2024-1003": 0.9, "CVE-2024-1004": 0.1 } });
  const mirror = mirrorReader(app.path("mirrors", "cve.db"), MIRROR_FORMAT);
  afterAll(mirror.close);
  const find = (text) => findNickname(mirror.get(), text);

  it.each([
    ["rusty bucket", "Rusty Bucket", [1001], false],
    ["RustyBucket", "Rusty Bucket", [1001], false],
    ["tea-leak", "TeaLeak", [1003, 1004], false],
    ["gate crash", "GateCrash", [1009, 3001], false],
    ["walrus", "Walrus", [1005], true],
  ])("%s", (text, name, numbers, isOrdinaryWord) => {
    expect(find(text)).toEqual({ name, ids: numbers.map((number) => `CVE-2024-${number}`), isOrdinaryWord });
  });

  it.each(["rusty", "acme kernel", "gateway", "rusty buckets"])("%s is none", (text) => {
    expect(find(text)).toBeUndefined();
  });

  it.each([
    ["proxy token", true],
    ["ProxyToken", false],
    ["eternal blue", false],
  ])("the listed %s is an ordinary phrase: %s", (text, is) => expect(find(text)?.isOrdinaryWord).toBe(is));

  it("never replaces a listed one", () => expect(find("heartbleed")?.ids).toEqual(["CVE-2014-0160"]));

  it("takes any text, and none as a query of the index", () => {
    const syntax = fc.constantFrom('"', "*", " OR ", "NEAR(", "names:", "\0", "ﷺ", "ー", "tea", " ");
    const text = fc.string({ unit: fc.oneof(syntax, fc.string({ unit: "binary", maxLength: 2 })) });
    fc.assert(fc.property(text, (typed) => find(typed) === undefined));
  });

  it("is known once a later sync has brought it", async () => {
    expect(find("DoorStop")).toBeUndefined();
    const added = kevEntry("CVE-2024-3002", { shortDescription: 'Dubbed "DoorStop," this flaw allows a restart.' });
    await loadCves(app, { nvd, kev: [...kev, added] });
    expect(find("DoorStop")?.ids).toEqual(["CVE-2024-3002"]);
  });
});
