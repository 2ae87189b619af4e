import { expect, it, onTestFinished } from "vitest";
import { cvePart } from "../../src/app/cve.ts";
import { filesPart } from "../../src/app/files.ts";
import { serve } from "../../src/app/server.ts";
import { siteOf } from "../../src/app/site.ts";
import { verbatim } from "../../src/core/message.ts";
import { unavailable } from "../../src/core/problem.ts";
import { loadCves } from "../fakes/cve-feeds.ts";
import { calls, hangs, says, scripted } from "../fakes/scripted-model.ts";
import { testApp, testEnv } from "../support/app.ts";
import { runCli, startCli } from "../support/cli.ts";
import { startVigia } from "../support/surfaces.ts";

async function behindProxy(overrides = {}) {
  const vigia = await startVigia(testEnv({ VIGIA_PUBLIC_URL: "https://vigia.example", ...overrides }));
  onTestFinished(vigia.close);
  await loadCves(vigia.app);
  return vigia;
}

it("logs each request under its id, with no secret and none of the user's content", async () => {
  const model = await scripted(says("private answer"));
  onTestFinished(model.close);
  const vigia = await behindProxy(model.env);
  const link = await vigia.signInLink();
  await fetch(link, { redirect: "manual" });
  await vigia.api("/v1/cve/search?q=private+words");
  await vigia.api("/private-path");
  await vigia.chat({ text: "private question" });
  const refusal = await vigia.api("/v1/cve/private-id", { headers: { "x-request-id": "from-the-proxy" } });
  expect(refusal.headers.get("x-request-id")).toBe("from-the-proxy");

  await expect.poll(() => vigia.requestLog.length).toBe(6);
  expect(JSON.parse(vigia.requestLog.at(-1)!)).toMatchObject({
    request_id: "from-the-proxy",
    route: "/v1/cve/:id",
    status: 400,
    code: "invalid_input",
    user_id: "operator",
  });
  for (const secret of ["private", vigia.key, link.split("=")[1]])
    expect(vigia.requestLog.join("")).not.toContain(secret);
});

it("logs a bug once wherever it is met, without its message", async () => {
  const model = await scripted(calls("cve_search", { query: "gateway" }), says("sorry"));
  onTestFinished(model.close);
  const vigia = await behindProxy(model.env);
  (await vigia.app.use(cvePart)).tools.search.run = () => Promise.reject(new RangeError("private words"));
  const { headers } = await vigia.api("/v1/cve/search?q=gateway");
  await vigia.chat({ text: "Search", cve: true });
  await (await vigia.mcpOverHttp()).call("cve_search", { query: "gateway" });

  const bug = { msg: "bug", error: "RangeError" };
  await expect
    .poll(() => vigia.log.map((line) => JSON.parse(line)))
    .toMatchObject([{ ...bug, request_id: headers.get("x-request-id") }, bug, bug]);
  expect(vigia.log.join("")).not.toContain("private");
});

it("warns of an outage that its own tidying meets, and does not call it a bug", async () => {
  const app = await testApp(testEnv());
  onTestFinished(app.close);
  (await app.use(filesPart)).files.tidy = () =>
    Promise.reject(unavailable(verbatim("Down."), { rule: "database_unavailable" }));
  const log = [];
  await serve(app, { ...siteOf(app, { port: 0 }), sync: false, log: (line) => log.push(JSON.parse(line)) });
  await expect.poll(() => log[0]).toMatchObject({ level: "warn", rule: "database_unavailable" });
});

it("gives metrics to the operator alone", async () => {
  const vigia = await behindProxy();
  await vigia.api("/v1/cve/CVE-2024-1001");
  expect((await (await vigia.as("ana")).api("/metrics")).status).toBe(403);
  const { text } = await vigia.api("/metrics");
  expect(text).toContain('vigia_http_request_duration_seconds_count{method="GET",route="/v1/cve/:id",status="200"} 1');
  expect(text).toContain('vigia_problems_total{code="refused",rule="operator_only"} 1');
  expect(text).toMatch(/vigia_source_fetched_timestamp_seconds\{source="kev"\} \d{10}/);
  expect(text).toContain("process_resident_memory_bytes");
});

it("behind a TLS proxy, links to the public address and sets a Secure cookie that writes only from there", async () => {
  const vigia = await behindProxy();
  const link = new URL((await vigia.cli("sign-in", "--user", "ana")).stdout);
  expect(link.origin).toBe("https://vigia.example");
  const setCookie = (await fetch(vigia.url + link.pathname + link.search, { redirect: "manual" })).headers.get(
    "set-cookie",
  )!;
  expect(setCookie).toContain("Secure");
  const post = async (origin) =>
    (
      await fetch(`${vigia.url}/chat/conversations`, {
        method: "POST",
        headers: { origin, cookie: setCookie.split(";")[0] },
      })
    ).ok;
  expect([await post("https://vigia.example"), await post("http://vigia.example")]).toEqual([true, false]);
});

async function serveWithTurn(step, config?: string) {
  const model = await scripted(step);
  onTestFinished(model.close);
  const env = testEnv(model.env, config);
  const headers = { "x-api-key": (await runCli(["keys", "create", "k"], env)).stdout.trim() };
  const { child, output, ended } = await startCli(["serve", "--port", "0", "--no-sync", "--json"], env);
  onTestFinished(() => void child.kill("SIGKILL"));
  await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain("}");
  const { url } = JSON.parse(output.stdout);
  const post = async (path, body) =>
    (await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) })).json();
  const { id } = await post("/chat/conversations", {});
  const turn = post(`/chat/conversations/${id}/messages`, { text: "Hello", web: false, cve: false });
  await expect.poll(() => model.requests.length, { timeout: 60_000 }).toBe(1);
  const isReady = () =>
    fetch(`${url}/readyz`).then(
      ({ ok }) => ok,
      () => false,
    );
  return { child, ended, turn, isReady };
}

it("on SIGTERM stops being ready, and lets a request under way finish", async () => {
  let answer;
  const { child, ended, turn, isReady } = await serveWithTurn(
    () =>
      new Promise((resolve) => {
        answer = resolve;
      }),
  );
  expect(await isReady()).toBe(true);
  child.kill("SIGTERM");
  await expect.poll(isReady, { timeout: 60_000 }).toBe(false);
  answer(says("Finished."));
  expect(await turn).toMatchObject({ text: "Finished.", stop_reason: "done" });
  expect(await ended).toBe(0);
});

it("does not wait for ever for one that will not", async () => {
  const { child, ended, turn } = await serveWithTurn(hangs(), "[server]\nshutdown_seconds = 0.2");
  child.kill("SIGTERM");
  await expect(turn).rejects.toThrow();
  expect(await ended).toBe(0);
});
