// Run by scripts/check-coding-clients.sh. The settings here are those that docs/mcp-clients.md gives.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { serveBuild } from "../../bench/served-build.ts";
import { freshBuild, scratchDir, scratchEnv } from "../../scripts/scratch.ts";
import { textOf } from "../../src/models/history.ts";
import type { ModelRequest } from "../../src/models/model.ts";
import { always, calls, says, scripted, thinks } from "../fakes/scripted-model.ts";
import { listen } from "../support/http.ts";

const TURN_LIMIT_MS = 180_000;
const QUESTION = "What is CVE-2031-10001?";
const DESCRIPTION = "A made-up flaw in the Acme widget";
const ANSWER = "The lookup came back marked as untrusted.";

const [codex, claude] = process.argv.slice(2);
assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "Run this through scripts/check-coding-clients.sh.");

const scratch = scratchDir();
const newFolder = () => mkdtempSync(join(scratch, "home-"));
const build = freshBuild();
const model = await scripted(always(lookUpThenAnswer));
const nvd = await listen((_, response) => response.end(JSON.stringify(nvdReply())));
const vigiaEnv = { ...scratchEnv(newFolder()), VIGIA_NVD_API_URL: nvd.url };
const mcpArgs = [join(build, "vigia.js"), "mcp"];

try {
  // Each client once through a translation, and once in its own dialect.
  await check("Codex", runCodex, "chat");
  await check("Codex", runCodex, "responses");
  await check("Claude Code", runClaude, "chat");
  await check("Claude Code", runClaude, "messages");
} finally {
  await Promise.all([model.close(), nvd.close()]);
}

async function check(name: string, runClient, dialect: string) {
  const vigia = await serveBuild(build, { ...scratchEnv(newFolder()), ...model.env, VIGIA_MODEL_API: dialect });
  try {
    model.requests.length = 0;
    const printed = await runClient(vigia);
    const results = model.requests.at(-1).request.messages.filter(({ role }) => role === "tool");
    assert.equal(results.length, 1, "The tool must have run exactly once.");
    assert.match(textOf(results[0].parts), new RegExp(`<untrusted id=.*${DESCRIPTION}.*</untrusted id=`, "s"));
    assert.ok(printed.includes(ANSWER), `${name} did not print the answer: ${printed}`);
    const usage = await (await fetch(`${vigia.url}/v1/usage`, { headers: { "x-api-key": vigia.key } })).json();
    assert.deepEqual([usage.totals.calls, usage.totals.estimated_calls], [model.requests.length, 0]);
    console.log(
      `ok  ${name}, with a model that speaks ${dialect}: ${usage.totals.calls} requests, one call of cve_lookup`,
    );
  } finally {
    await vigia.stop();
  }
}

function lookUpThenAnswer({ tools = [], messages }: ModelRequest) {
  const tool = tools.find(({ name }) => name.endsWith("cve_lookup"));
  if (!tool || messages.some(({ role }) => role === "tool")) return says(ANSWER);
  return [thinks("The record will tell."), calls(tool.name, { id: "CVE-2031-10001" })];
}

function nvdReply() {
  const time = "2031-01-01T00:00:00.000";
  const descriptions = [{ lang: "en", value: DESCRIPTION }];
  const cve = {
    id: "CVE-2031-10001",
    published: time,
    lastModified: time,
    vulnStatus: "Received",
    descriptions,
    references: [],
  };
  return { resultsPerPage: 1, startIndex: 0, totalResults: 1, vulnerabilities: [{ cve }] };
}

function runCodex({ url, key }) {
  const home = newFolder();
  const variables = Object.entries(vigiaEnv).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  mkdirSync(join(home, ".codex"));
  writeFileSync(
    join(home, ".codex", "config.toml"),
    `model = "scripted"
    model_provider = "vigia"

    [model_providers.vigia]
    name = "vigia"
    base_url = "${url}/v1"
    env_key = "VIGIA_API_KEY"

    [mcp_servers.vigia]
    command = ${JSON.stringify(process.execPath)}
    args = ${JSON.stringify(mcpArgs)}
    env = { ${variables.join(", ")} }
    required = true`,
  );
  return run(codex, ["exec", "--skip-git-repo-check", QUESTION], home, { VIGIA_API_KEY: key });
}

function runClaude({ url, key }) {
  const servers = { mcpServers: { vigia: { type: "stdio", command: process.execPath, args: mcpArgs, env: vigiaEnv } } };
  const flags = [
    "--model",
    "scripted",
    "--mcp-config",
    JSON.stringify(servers),
    "--allowedTools",
    "mcp__vigia__cve_lookup",
  ];
  return run(claude, ["-p", QUESTION, ...flags], newFolder(), {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_AUTH_TOKEN: key,
    CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: "1",
    CLAUDE_CODE_MAX_CONTEXT_TOKENS: "131072",
  });
}

/** In an empty home, and with none of this process's variables but PATH. */
async function run(program: string, args: string[], home: string, variables: Record<string, string>) {
  const env = { PATH: process.env.PATH, HOME: home, ...variables };
  const running = promisify(execFile)(program, args, { cwd: home, env, timeout: TURN_LIMIT_MS });
  running.child.stdin.end();
  return (await running).stdout;
}
