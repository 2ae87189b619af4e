import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { listen } from "../support/http.ts";
import { tempDir } from "../support/temp.ts";

it("gives a usage error a code", async () => {
  const { json } = await runCli(["engage", "--json"], testEnv());
  expect(json.error.message).toBe("A subcommand is needed. See: vigia engage --help");
  expect(json.error.message_coded).toMatchObject({
    code: "cli.bad_usage",
    values: { command: "engage", cause: { code: "cli.subcommand_missing" } },
  });
});

describe("an error of a team's server", () => {
  const coded = { code: "cve.unknown_id", values: { id: "CVE-2099-0001" } };
  const asText = { code: "verbatim", values: { text: "No such CVE." } };

  it.each([
    ["keeps its code and values", coded, coded],
    ["is passed on as text if the server sends no code", undefined, asText],
    ["is passed on as text if its code is malformed", { code: 7 }, asText],
  ])("%s", async (_name, sent, expected) => {
    const body = JSON.stringify({ error: { code: "not_found", message: "No such CVE.", message_coded: sent } });
    const server = await listen((_, response) => response.writeHead(404).end(body));
    onTestFinished(server.close);
    const env = testEnv({ VIGIA_URL: server.url, VIGIA_API_KEY: "key" });
    const { status, json } = await runCli(["cve", "CVE-2099-0001", "--json"], env);
    expect([status, json.error.message, json.error.message_coded]).toEqual([3, "No such CVE.", expected]);
  });
});

describe("vigia engage", () => {
  const start = ["engage", "start", "acme", "--authorized-by", "Ann", "--json"];

  it("names each bad line of a list, with its cause", async () => {
    const cwd = tempDir();
    writeFileSync(join(cwd, "scope.txt"), "a.example.com\n*.com\n");
    const { json } = await runCli([...start, "--scope-file", "scope.txt"], testEnv(), { cwd });
    const cause = { code: "scope.public_suffix", values: { entry: "*.com" } };
    expect(json.error.message_coded).toMatchObject({
      code: "scope_list.bad_lines",
      values: { file: "scope.txt", count: 1, lines: [{ code: "scope_list.bad_line", values: { line: 2, cause } }] },
    });
  });

  it("gives a verdict and a flaw a code, and writes none to the log", async () => {
    const env = testEnv();
    const { log } = (await runCli([...start, "--scope", "*.example.com", "--exclude", "db.example.com"], env)).json;
    const { json: verdict } = await runCli(["engage", "check", "db.example.com", "--json"], env);
    expect(verdict.reason_coded).toEqual({ code: "scope.excluded", values: { entry: "db.example.com" } });
    const written = readFileSync(log, "utf8");
    expect(written).toContain('"in_scope":false,"reason":"excluded by db.example.com","prev":');

    writeFileSync(log, written.replace("Ann", "Eve"));
    const flaw = { code: "engagement.entry_altered", values: { entry: 1 } };
    expect((await runCli(["engage", "verify", "--json"], env)).json.flaw.message_coded).toEqual(flaw);
    expect((await runCli(["engage", "note", "x", "--json"], env)).json.error.message_coded).toMatchObject({
      code: "engagement.log_untrusted",
      values: { flaw, path: log },
    });
  });
});
