import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { always, says, scripted, uses } from "../fakes/scripted-model.ts";
import { testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { greeting, rawRoutes, threeDialects, UPSTREAM_KEY } from "../support/raw-routes.ts";

let upstream;
let vigia;
beforeAll(async () => {
  upstream = await scripted(always([says("Hi"), uses(10_000, 1000)]));
  vigia = await rawRoutes(threeDialects(upstream.url, "scripted"));
});
afterAll(async () => {
  await vigia.close();
  await upstream.close();
});

const cli = (line: string, env = vigia.env) => runCli(line.split(" "), env);
const statusOfCall = async () => (await vigia.send("chat", greeting("chat", "chat"))).status;
const remoteEnv = () => testEnv({ VIGIA_URL: vigia.url, VIGIA_API_KEY: vigia.key });

it("vigia models lists the catalogue, here or on a team's server, and never a key", async () => {
  const { stdout } = await cli("models");
  expect(stdout).toMatch(/^responses +responses +responses +131,072 +unknown +3 +0.3 +15$/m);
  expect((await cli("models", remoteEnv())).stdout).toBe(stdout);
  expect((await cli("models --json")).stdout).not.toContain(UPSTREAM_KEY);
});

it("vigia models says how to connect one", async () => {
  expect(await cli("models", testEnv())).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("VIGIA_MODEL_URL"),
  });
});

it("the catalogue in the docs is read as they say", async () => {
  const [, config] = /```toml\n(.*?)```/s.exec(readFileSync(new URL("../../docs/models.md", import.meta.url), "utf8"));
  const { json } = await cli("models --json", testEnv({}, config.replace("https://gpu.example.com/v1", upstream.url)));
  expect(json.data).toMatchObject([
    { id: "analyst", prices: { cache_write: 3.75 } },
    { id: "in-house", context_tokens: 65_536 },
  ]);
});

it("the operator's limits take hold on a running server, and vigia usage reports what was spent", async () => {
  expect((await cli("users set Ana --budget $0.04 --rate 30 --json")).json).toMatchObject({
    monthly_budget: 0.04,
    requests_per_minute: 30,
  });
  expect([await statusOfCall(), await statusOfCall()]).toEqual([200, 429]);
  expect((await cli("usage")).stdout).toMatch(/^ana +test +chat +raw +1 +10,000 +0 +1,000 +\$0.0450$/m);
  expect((await cli("usage --json", remoteEnv())).json).toEqual(await (await vigia.get("/v1/usage")).json());

  expect((await cli("users set ana --budget none")).stdout).toMatch(/^ana +\$0.0450 +none +30 a minute +active$/m);
  expect(await statusOfCall()).toBe(200);
  await cli("users disable ana");
  expect(await statusOfCall()).toBe(401);
  await cli("users enable ana");
  expect(await statusOfCall()).toBe(200);
});

it.each([
  ["users set ana", 2, "--budget"],
  ["users set ana --budget lots", 2, "budget must be a number"],
  ["users set ana --rate 0", 2, "rate must be at least 1"],
  ["users set nobody --rate 5", 3, "no user"],
  ["users disable operator", 2, "cannot be disabled"],
  ["usage --month last", 2, "such as"],
])("vigia %s", async (line, status, message) => {
  expect(await cli(line)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});
