import { expect, it } from "vitest";
import { affecting, cpeMatch, loadCves, nvdRecord } from "../../../../test/fakes/cve-feeds.ts";
import { affects, loadOsv, osvRecord } from "../../../../test/fakes/osv.ts";
import { testApp } from "../../../../test/support/app.ts";
import { cvePart } from "../../../app/cve.ts";
import { scanStack } from "../../../projects/scan.ts";
import { CveQuery } from "./query.ts";

const flaw = (number, name, fixed) =>
  nvdRecord(`CVE-2024-${number}`, "A flaw.", affecting(cpeMatch(name, { versionEndExcluding: fixed })));
const advisory = (number, ecosystem, name, range, prefix = "OSV") =>
  osvRecord(`${prefix}-2024-${number}`, affects(ecosystem, name, range), { aliases: [`CVE-2024-${number}`] });

const app = await testApp();
await loadCves(app, {
  nvd: {
    2024: [
      flaw(1001, "python:pillow", "8.1.0"),
      flaw(1002, "webmproject:libwebp", "1.3.2"),
      flaw(1003, "vmware:spring_framework", "5.3.18"),
      flaw(1004, "golang:go", "1.18.4"),
      flaw(1005, "redis:redis", "4.0.1"),
      flaw(1006, "redis:redis-py", "4.4.4"),
      flaw(1007, "postgresql:postgresql", "18.2"),
      flaw(1008, "f5:nginx", "1.20.1"),
      flaw(1009, "gitea:gitea", "1.20.1"),
    ],
  },
});
await loadOsv(app, {
  PyPI: [
    advisory(1002, "PyPI", "pillow", "0 <10.0.1"),
    advisory(1006, "PyPI", "redis", "0 <4.4.4"),
    advisory(2001, "PyPI", "nginx", "0"),
  ],
  Maven: [
    advisory(1003, "Maven", "org.springframework:spring-beans", "0 <5.3.18"),
    advisory(2002, "Maven", "org.springframework:spring-beans", "0 <5.3.20"),
    advisory(2003, "Maven", "org.postgresql:postgresql", "0 <42.2.13"),
  ],
  Go: [
    advisory(2004, "Go", "stdlib", "0 <1.18.5"),
    advisory(2005, "Go", "code.gitea.io/gitea", "0 <1.21.0"),
    advisory(2006, "Go", "github.com/acme/gitea", "0 <1.30.0"),
  ],
  npm: [advisory(2007, "npm", "lodash", "0 <4.17.21"), advisory(2008, "npm", "nginx", "0 <9.0.0", "MAL")],
});
const { cves } = await app.use(cvePart);
const search = (query) => cves.search(CveQuery.parse(query), new AbortController().signal);

it.each([
  ["Pillow 9.0.0", "PyPI pillow 9.0.0"],
  ["Spring Framework 5.3.18", "Maven org.springframework:spring-beans 5.3.18"],
  ["Go 1.18.4", "Go stdlib 1.18.4"],
  ["Gitea 1.20.1", "Go code.gitea.io/gitea 1.20.1"],
  ["lodash 4.17.20", "npm lodash 4.17.20"],
])("%s is unknown, and points to its package", async (query, asked) => {
  expect((await search({ query })).outcome).toMatchObject({
    is: "unknown",
    next: `Look up the advisories of the package: vigia advisory ${asked}.`,
  });
});

it.each([
  ["Pillow 10.0.1", "is fixed in the package too"],
  ["Spring Framework 5.3.20", "is fixed in the package too"],
  ["libwebp 1.3.2", "is only bundled by a package"],
  ["Redis 4.0.1", "has a client of its name, which NVD tells apart"],
  ["PostgreSQL 18.2", "has a client of its name, which counts apart"],
  ["nginx 1.20.1", "has only malware and a range with no end under its name"],
  ["Gitea 1.21.0", "shares its name with a stranger's module"],
])("%s is not affected: it %s", async (query) => {
  expect((await search({ query })).outcome.is).toBe("not_affected");
});

it("counts a package's advisories among what an upgrade leaves open", async () => {
  expect(await search({ query: "Go 1.18.3" })).toMatchObject({
    outcome: { is: "affected" },
    upgrade_to: "1.18.4",
    upgrade_leaves: ["CVE-2024-2004"],
    notes: expect.arrayContaining([expect.stringContaining("vigia advisory Go stdlib 1.18.3")]),
  });
});

it("tells the watch of a stack", async () => {
  const products = [
    { product: "pillow", version: "9.0.0" },
    { product: "lodash", version: "4.17.20" },
  ];
  const { notes, failures } = await scanStack({ products, keywords: [], paths: [] }, { cves });
  expect(notes.map(({ note }) => note).join()).toMatch(/CVE-2024-1002.*vigia advisory PyPI pillow 9\.0\.0/);
  expect(failures[0].message).toContain("vigia advisory npm lodash 4.17.20");
});
