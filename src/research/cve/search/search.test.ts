import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  affecting,
  cpeMatch,
  issuerSays,
  kevEntry,
  loadCves,
  metric,
  nvdRecord,
  SAMPLE_FEEDS,
  scored,
} from "../../../../test/fakes/cve-feeds.ts";
import { testApp } from "../../../../test/support/app.ts";
import { cvePart } from "../../../app/cve.ts";
import { parseInput } from "../../../core/input.ts";
import { CveQuery } from "./query.ts";

async function mirrorOf(feeds) {
  const app = await testApp();
  await loadCves(app, feeds);
  const { cves } = await app.use(cvePart);
  const search = async (query) => cves.search(parseInput(CveQuery, query), new AbortController().signal);
  return { app, search, numbers: async (query) => (await search(query)).data.map(({ id }) => Number(id.slice(9))) };
}

const onWindows = [
  { cpeMatch: [cpeMatch("acme:viewer", { versionEndExcluding: "3" })] },
  { cpeMatch: [cpeMatch("microsoft:windows", { vulnerable: false })] },
];
const below = (lessThan) => [{ version: "0", lessThan, status: "affected" }];

const { search, numbers } = await mirrorOf({
  ...SAMPLE_FEEDS,
  nvd: {
    ...SAMPLE_FEEDS.nvd,
    2025: [
      nvdRecord("CVE-2025-2001", "Overflow in the C++ parser 2.14.1.", {
        metrics: { cvssMetricV40: [metric("cna@acme.example", 8.7, "4.0")] },
      }),
      nvdRecord("CVE-2025-2002", "Viewer crash.", { configurations: [{ operator: "AND", nodes: onWindows }] }),
      nvdRecord("CVE-2025-2003", "A flaw with no product data."),
      nvdRecord("CVE-2025-2004", "Rejected reason: remote duplicate.", { vulnStatus: "Rejected" }),
      nvdRecord("CVE-2025-3001", "Old.", affecting(cpeMatch("initech:desk", { versionEndExcluding: "9.5.7" }))),
      nvdRecord(
        "CVE-2025-3002",
        "New.",
        affecting(cpeMatch("initech:desk", { versionStartIncluding: "10.0.0", versionEndExcluding: "10.0.19" })),
      ),
      nvdRecord("CVE-2025-4001", "Through.", affecting(cpeMatch("openbsd:openssh", { versionEndIncluding: "9.6" }))),
      nvdRecord("CVE-2025-4002", "Before.", affecting(cpeMatch("openbsd:openssh", { versionEndExcluding: "9.6" }))),
      nvdRecord("CVE-2025-4003", "Exact.", affecting(cpeMatch("openbsd:openssh", {}, "9.6:p1"))),
      nvdRecord(
        "CVE-2025-4004",
        "Prose.",
        issuerSays("n/a", "OpenSSH", [{ version: "several builds", status: "affected" }]),
      ),
      nvdRecord(
        "CVE-2025-4005",
        "Written.",
        issuerSays("OpenBSD, Inc.", "OpenSSH", [{ version: "< 9.7", status: "affected" }]),
      ),
      nvdRecord("CVE-2025-5001", "Both names.", {
        ...affecting(cpeMatch("hooli:chat_server", { versionEndExcluding: "5" })),
        ...issuerSays("Hooli", "Chat", below("5")),
      }),
      nvdRecord("CVE-2025-5002", "The issuer's name alone.", issuerSays("Hooli", "Chat", below("6.9"))),
      nvdRecord("CVE-2025-5003", "Kernel.", issuerSays("Linux", "Linux", below("6.9"))),
      nvdRecord("CVE-2025-5005", "Edition.", issuerSays("Hooli", "Hooli build of Box", below("2"))),
      nvdRecord("CVE-2025-5006", "Release.", issuerSays("Microsoft", "Windows 11 Version 23H2", below("10.0.9"))),
      nvdRecord("CVE-2025-5004", "Distribution.", affecting(cpeMatch("debian:debian_linux", {}, "5.0:*"))),
      ...["zip:zip", "zip:zip", "zip_group:zip", "umbrella:zip", "wonka:zip"].map((name, index) =>
        nvdRecord(`CVE-2025-600${index}`, "Namesake.", affecting(cpeMatch(name))),
      ),
      nvdRecord("CVE-2025-7001", "Slip.", issuerSays("Hooli", "Box", [{ ...below("12.35")[0], version: "14.1" }])),
      nvdRecord("CVE-2025-7002", "Up to.", issuerSays("Hooli", "Key", [{ version: "<= 9.6", status: "affected" }])),
      nvdRecord(
        "CVE-2025-7003",
        "Escaped.",
        affecting(cpeMatch("hooli:ios", { versionEndIncluding: "12.2\\(15\\)t" })),
      ),
      ...[undefined, below("0:1.16-5.el9")].map((versions, index) =>
        nvdRecord(
          `CVE-2025-800${index}`,
          "One series.",
          issuerSays("Hooli", "Hooli OS 9", versions, { defaultStatus: "affected", cpes: ["cpe:/o:hooli:os:9"] }),
        ),
      ),
    ],
  },
  kev: [
    ...SAMPLE_FEEDS.kev!,
    kevEntry("CVE-2025-2003", { dateAdded: "2025-05-05", vulnerabilityName: "Tunnel Bypass" }),
    kevEntry("CVE-2010-9999", { vendorProject: "Soylent", product: "Mixer" }),
  ],
});

it.each([
  [{ query: "remote" }, [1001, 1003]],
  [{ query: "the injections in GATEWAY" }, [1001, 9999]],
  [{ query: "cross-site (scripting)!" }, [1002]],
  [{ query: "c++ 2.14.1" }, [2001]],
  [{ query: '"code remote"' }, []],
  [{ query: "tunnel bypass" }, [2003]],
  [{ query: "cve 2024 1002" }, [1002]],
  [{ min_cvss: 8 }, [1001, 2001]],
  [{ min_cvss: 0 }, [1001, 1002, 2001]],
  [{ min_epss: 0.94321 }, [1001]],
  [{ min_epss: 0.94322 }, []],
  [{ vendor: "Microsoft" }, [5006]],
  [{ vendor: "GLOBEX" }, [1003]],
  [{ cwe: "79" }, [1002]],
  [{ ransomware: true }, [1001]],
  [{ kev: true, sort: "kev_added" }, [2003, 1001, 9999]],
  [{ kev_added_from: "2025-05-05" }, [2003]],
  [{ published_from: "2024-06-01", published_to: "2024-06-01" }, [1003]],
  [{ vendor: "soylent", published_to: "2030-01-01" }, []],
  [{ min_cvss: 0, sort: "cvss", offset: 1, limit: 1 }, [2001]],
])("%j finds %j", async (query, expected) => {
  expect(await numbers(query)).toEqual(expected);
});

it("finds a record by the vendor in its KEV entry, and says so", async () => {
  const { data } = await search({ vendor: "acme", kev: true });
  expect(data.map(({ id, note }) => [id, note])).toEqual([
    ["CVE-2024-1001", undefined],
    ["CVE-2025-2003", expect.stringMatching(/KEV entry.*NVD gives no affected versions/)],
  ]);
});

it("lists a KEV entry that has no record, and judges no version safe from it", async () => {
  const { data, outcome } = await search({ product: "soylent:mixer", version: "1" });
  expect(data).toMatchObject([
    { id: "CVE-2010-9999", verdict: "unknown", note: expect.stringMatching(/KEV entry alone/) },
  ]);
  expect(outcome.is).toBe("unknown");
});

it("takes any text as words, or says that it has none", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom('"', "*", "NEAR(", "OR", "-", "^", "a:", "\0"))),
      async (pieces) => {
        expect(
          await search({ query: pieces.join("") }).then(
            () => "answered",
            ({ code }) => code,
          ),
        ).toMatch(/^(answered|invalid_input)$/);
      },
    ),
  ));

it("does not pass a filter on a source that was never loaded off as no match", async () => {
  const partial = await mirrorOf({ nvd: SAMPLE_FEEDS.nvd });
  expect(await partial.numbers({ query: "remote" })).toHaveLength(2);
  for (const filter of [{ kev: true }, { min_epss: 0.1 }])
    await expect(partial.search(filter)).rejects.toMatchObject({ code: "unavailable" });
});

it("pages through more matches than it scores, and reaches those with no EPSS", async () => {
  const ids = Array.from({ length: 2400 }, (_, index) => `CVE-2024-${1000 + index}`);
  const large = await mirrorOf({
    nvd: {
      2024: ids.map((id, index) =>
        nvdRecord(id, index === 2399 ? "common common" : `common ${"filler ".repeat(30)}`, scored(5)),
      ),
    },
    epss: Object.fromEntries(ids.slice(0, 2000).map((id, index) => [id, Number((0.001 + index / 1e5).toFixed(5))])),
  });
  const pages = [];
  for (let offset = 0; offset < 2400; offset += 20) pages.push(...(await large.numbers({ query: "common", offset })));
  expect(new Set(pages).size).toBe(2400);
  expect(pages[0]).toBe(3399);
  expect((await large.search({ query: "common" })).total).toBe(2400);
});

describe("a product at a version", () => {
  const verdicts = async (product, version) =>
    (await search({ product, version })).data
      .map(({ id, verdict }) => `${id.slice(9)}${verdict === "unknown" ? "?" : ""}`)
      .sort();

  it.each([
    ["initech:desk", "10.0.18", ["3002"]],
    ["initech:desk", "10.0.9", ["3002"]],
    ["initech:desk", "10.0.19", []],
    ["Initech Desk", "9.5.6", ["3001"]],
    ["initech:desk", "latest", ["3001?", "3002?"]],
    ["openssh", "9.6p1", ["4001", "4003", "4004?", "4005"]],
    ["cpe:2.3:a:openbsd:openssh:9.6:p2:*:*:*:*:*:*", undefined, ["4001", "4004?", "4005"]],
    ["openbsd:openssh", "9.7", ["4004?"]],
    ["hooli:chat_server", "6.1", ["5002"]],
    ["linux:linux_kernel", "6.1", ["5003"]],
    ["microsoft:windows_11_23h2", "10.0.8", ["5006"]],
    ["linux", "6.1", ["5003"]],
    ["debian:debian_linux", "5.0", ["5004"]],
    ["zip", "1", ["6000", "6001", "6002"]],
    ["hooli:box", "14.1.8", ["7001?"]],
    ["hooli:key", "9.6p1", ["7002?"]],
    ["hooli:key", "9.6.1", []],
    ["hooli:ios", "12.2(14)", ["7003"]],
    ["hooli:os", "9.4", ["8000", "8001?"]],
    ["hooli:os", "10", []],
    ["acme:gateway", "99", ["2003?"]],
  ])("%s %s: %j", async (product, version, expected) => {
    expect(await verdicts(product, version)).toEqual(expected);
  });

  it.each([
    ["zip", /Only zip:zip was searched, not: .*umbrella:zip/],
    ["hooli:chat_server", /same product: Hooli:Chat/],
    ["hooli:box", /not: Hooli:Hooli build of Box/],
  ])("says what a search for %s took in or left out", async (product, note) => {
    expect((await search({ product, version: "1" })).notes).toContainEqual(expect.stringMatching(note));
  });

  it("shows the range that decided, with its platform", async () => {
    const { data } = await search({ product: "acme:viewer", version: "2" });
    expect(data[0].affected).toMatchObject([{ range: "< 3", fixed: "3", condition: "on microsoft windows" }]);
  });

  it.each([
    ["desk", "invalid_input", /initech:desk, acme:desk/],
    ["opnessh", "not_found", /Did you mean: .*openbsd:openssh/],
    ["globex:desk", "not_found", /initech:desk/],
  ])("%s suggests real names", async (product, code, message) => {
    await expect(search({ product, version: "1" })).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });
});

it("gives the code and values of its notes and refusals", async () => {
  const { notes_coded } = await search({ product: "initech:desk", version: "9.0" });
  expect(notes_coded?.[0]).toEqual({
    code: "cve_search.version_summary",
    values: { product: "initech:desk", version: "9.0", affected: 1, unknown: 0 },
  });
  await expect(search({ published_from: "May" })).rejects.toMatchObject({
    explanation: { code: "cve_search.not_a_date", values: { field: "published_from" } },
  });
  await expect(search({ product: "dessk" })).rejects.toMatchObject({
    explanation: {
      code: "cve_search.unknown_product",
      values: { typed: "dessk", products: ["acme:desk", "initech:desk"], more: 0 },
    },
  });
});
