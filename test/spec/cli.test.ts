import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { COMMANDS } from "../../src/cli/commands.ts";
import { fakeNvdApi } from "../fakes/cve-sources.ts";
import { testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { tempDir } from "../support/temp.ts";

it("lists every command in its help", async () => {
  const { status, stdout } = await runCli(["--help"], testEnv());
  expect(status).toBe(0);
  for (const name of COMMANDS.keys()) expect(stdout).toContain(`\n  ${name} `);
});

it.each([
  [["snyc"], 2, /Did you mean "vigia sync"/],
  [["--mode", "plan", "doctr"], 2, /Did you mean "vigia doctor"/],
  [["--model", "m", "cve", "CVE-2024-1001"], 2, /goes before its options/],
  [["-p", "doctr"], 4, /No model/],
  [["how do I sync"], 4, /No model/],
  [["advisory", "pkg:npm/demo", "1.0.0"], 2, /one package URL or advisory id alone/],
  [["watch", "--format", "pdf"], 2, /text, markdown, json/],
  [["watch", "--format", "Markdown"], 3, /watch init/],
  [["sync", "KB", "--from", tempDir()], 2, /looked for: kb\./],
  [["cve"], 2, /missing required argument.*vigia cve --help/],
  [["cve", "search", "--kevv"], 2, /unknown option.*--kev/],
  [["sync", "nvd"], 2, /cve, osv, kb/],
  [["sync", "--from", "/no/such/folder"], 2, /not a folder/],
  [["sync", "--from", tempDir()], 2, /nothing to load/],
  [["serve", "--port", "70000"], 2, /at most 65535/],
  [["cve", "search", "xss"], 4, /mirror is empty.*vigia sync cve/],
  [["keys", "revoke", "key_0"], 3, /vigia keys list/],
])("%j exits with %i, and with --json prints JSON alone", async (args, status, message) => {
  const env = testEnv();
  expect(await runCli(args, env)).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
  const run = await runCli([...args, "--json"], env);
  expect([run.status, run.json.error.message]).toEqual([status, expect.stringMatching(message)]);
});

it("does not call a sync that could reach nothing a success", async () => {
  const { status, json } = await runCli(["sync", "--json"], testEnv());
  expect([status, json.ok]).toEqual([4, false]);
});

it("says where a first copy comes from when only NVD's API, which gives changes, can be reached", async () => {
  const { url } = await fakeNvdApi([]);
  const { status, json } = await runCli(["sync", "cve", "--json"], testEnv({ VIGIA_NVD_API_URL: url }));
  expect([status, json.error.message]).toEqual([4, expect.stringContaining("vigia sync --from DIR")]);
});

it.each([
  ["stale_after_hour = 3", /Did you mean "stale_after_hours"/],
  ["stale_after_hours = 0", /more than 0/],
  ["offline = ", /cannot be read/],
  ["version = 2", /newer release/],
])("names the fault in the configuration %j", async (config, message) => {
  expect(await runCli(["version"], testEnv({}, config))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

it("doctor gives a remedy for what is missing, and fails on what is broken", async () => {
  const { json } = await runCli(["doctor", "--json"], testEnv());
  expect(json.checks).toContainEqual(
    expect.objectContaining({ part: "cve", status: "warning", remedy: "vigia sync cve" }),
  );
  expect(json.checks).toContainEqual(
    expect.objectContaining({ part: "models", remedy: expect.stringContaining("VIGIA_MODEL_URL") }),
  );
  const broken = await runCli(["doctor"], testEnv({}, "[web]\nserch = false"));
  expect(broken).toMatchObject({ status: 4, stdout: expect.stringMatching(/FAILED.*serch/s) });
});

it.each(["[server]\nprot = 1", "[sync]\nprot = 1", "[chat]\nprot = 1", "[agent]\nprot = 1"])(
  "doctor finds the slip in %j",
  async (config) => {
    const { status, json } = await runCli(["doctor", "--json"], testEnv({}, config));
    expect(status).toBe(4);
    expect(json.checks).toContainEqual(
      expect.objectContaining({ name: "Settings", status: "failed", detail: expect.stringContaining("prot") }),
    );
  },
);

it("takes a data folder that cannot be written for a wrong setting, and not for a bug", async () => {
  const file = join(tempDir(), "file");
  writeFileSync(file, "");
  for (const args of [["keys", "create", "ci"], ["analyze", file], ["logout"]]) {
    expect(await runCli(args, testEnv({ VIGIA_HOME: file }))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^vigia: .*Set VIGIA_HOME[^\n]*\n$/),
    });
  }
});
