import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { loadCves } from "../../test/fakes/cve-feeds.ts";
import { affects, loadOsv, MEDIUM, osvRecord } from "../../test/fakes/osv.ts";
import { testApp, testEnv } from "../../test/support/app.ts";
import { runCli } from "../../test/support/cli.ts";
import { tempDir } from "../../test/support/temp.ts";
import { auditPart } from "../app/audit.ts";

const env = testEnv();
const rule = (expires: string) => `[[ignore]]\nid = "cve-2024-1001"\nreason = "Not reachable."\nexpires = ${expires}\n`;

beforeAll(async () => {
  const app = await testApp(env);
  await loadCves(app);
  await loadOsv(app, {
    PyPI: [
      osvRecord("GHSA-1", affects("PyPI", "demo", "0 <1.2"), { aliases: ["CVE-2024-1001"], ...MEDIUM }),
      osvRecord("GHSA-2", affects("PyPI", "demo", "0 <1.5"), MEDIUM),
    ],
  });
  return app.close;
});

function project(stack = "paths: [service]") {
  const [folder, elsewhere] = [tempDir(), tempDir()];
  mkdirSync(join(folder, "service"));
  writeFileSync(join(folder, "service", "requirements.txt"), "demo==1.0\n");
  writeFileSync(join(folder, "vigia-stack.yaml"), stack);
  return {
    folder,
    elsewhere,
    ignore: (text: string, at = folder) => writeFileSync(join(at, "vigia-ignore.toml"), text),
    watch: (...args) => runCli(["watch", join(folder, "vigia-stack.yaml"), ...args], env, { cwd: elsewhere }),
  };
}

const ids = ({ json }) => json.changes.map(({ id }) => id);

it("leaves out what the file beside the stack accepts, says so, and reports it once the rule expires", async () => {
  const { ignore, watch } = project();
  ignore(rule("2999-01-01"));
  expect((await watch("--dry-run")).stdout).toContain("1 advisory ignored by vigia-ignore.toml.");
  const first = await watch("--json");
  expect(ids(first)).toEqual(["GHSA-2"]);
  expect(first.json.ignored).toMatchObject([{ key: "PyPI/demo#GHSA-1", reason: "Not reachable." }]);
  expect(await watch()).toMatchObject({ status: 0, stdout: "" });

  ignore(rule("2020-01-01"));
  const later = await watch("--json");
  expect(ids(later)).toEqual(["GHSA-1"]);
  expect(later.json.notes).toMatchObject([
    { note_coded: { code: "audit.rule_expired", values: { id: "cve-2024-1001", date: "2020-01-01" } } },
  ]);
});

it("reads none from the working folder, or from a folder that it audits", async () => {
  const { folder, elsewhere, ignore, watch } = project();
  ignore(rule("2999-01-01"), elsewhere);
  ignore(rule("2999-01-01"), join(folder, "service"));
  expect(ids(await watch("--json"))).toEqual(["GHSA-1", "GHSA-2"]);
});

it("does not take a rule for a package as one for a product with the same CVE", async () => {
  const { ignore, watch } = project("paths: [service]\nproducts: [acme:gateway@2.1]");
  ignore(rule("2999-01-01"));
  expect(ids(await watch("--json"))).toEqual(["CVE-2024-1001", "GHSA-2"]);
});

it("says that the paths went unchecked when the file is broken, and still checks the products", async () => {
  const { ignore, watch } = project("paths: [service]\nproducts: [acme:gateway@2.1]");
  ignore('[[ignore]]\nid = "GHSA-1"\n');
  const run = await watch("--json");
  expect([run.status, ids(run)]).toEqual([2, ["CVE-2024-1001"]]);
  expect(run.json.failures).toMatchObject([{ message: expect.stringMatching(/vigia-ignore\.toml, line 1: .*reason/) }]);
});

it("is not read by the agent's audit of the same folder", async () => {
  const { folder, ignore } = project();
  ignore(rule("2999-01-01"));
  const app = await testApp(env);
  const tool = (await app.use(auditPart)).pathTool(async (path) => path);
  const audit = await tool.run({ path: folder }, { signal: new AbortController().signal });
  await app.close();
  expect([audit.ignored, audit.findings[0].advisories.map(({ key }) => key)]).toEqual([
    [],
    ["PyPI/demo#GHSA-1", "PyPI/demo#GHSA-2"],
  ]);
});
