import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { createApp } from "../../src/app/app.ts";
import { remoteCatalogue } from "../../src/app/models.ts";
import { textOf } from "../../src/models/history.ts";
import { DIALECTS } from "../../src/models/model.ts";
import { always, calls, hangs, overflows, says, scripted, thinks, uses, waits } from "../fakes/scripted-model.ts";
import { testEnv } from "../support/app.ts";
import { greeting, rawRoutes, threeDialects } from "../support/raw-routes.ts";

let upstream;
let vigia;
beforeEach(async () => {
  // At 3 and 15 dollars a million, each call costs 4.5 cents.
  upstream = await scripted(always([says("Hi"), uses(10_000, 1000)]));
  vigia = await rawRoutes(threeDialects(upstream.url, "scripted"));
});
afterEach(async () => {
  await vigia.close();
  await upstream.close();
});

const statusOf = async (user, model = "chat") => (await user.send("chat", greeting("chat", model))).status;
const usageOf = async (user, query = "") => (await user.get(`/v1/usage${query}`)).json();

it("after 200 concurrent streams, a tenth cut off, has a row for each and the upstream's count for the rest", async () => {
  const STREAMS = 200;
  const isCut = (number: number) => number % 10 === 0;
  let release;
  const allOpen = new Promise((resolve) => {
    release = resolve;
  });
  upstream.script(
    always(async ({ messages }) => {
      if (upstream.requests.length === STREAMS) release();
      await allOpen;
      const number = Number(textOf(messages[0].parts));
      return [says("Begun"), isCut(number) ? hangs() : waits(number % 7), uses(1000 + number, 10 + number, number)];
    }),
  );

  async function run(number: number) {
    const client = DIALECTS[number % 3];
    const turns = [{ role: "user", content: String(number) }];
    const body = greeting(client, DIALECTS[Math.floor(number / 3) % 3], {
      stream: true,
      [client === "responses" ? "input" : "messages"]: turns,
    });
    for await (const chunk of (await vigia.send(client, body)).body) {
      if (isCut(number) && Buffer.from(chunk).includes("Begun")) break;
    }
  }
  const numbers = [...Array(STREAMS).keys()];
  await Promise.all(numbers.map(run));
  await vi.waitFor(() => expect(upstream.requests.filter(({ cancelled }) => cancelled)).toHaveLength(20), {
    timeout: 30_000,
  });

  const rows = await (await vigia.app.userDb()).selectFrom("usage").selectAll().orderBy("input_tokens").execute();
  expect(rows).toHaveLength(STREAMS);
  expect(rows.filter((row) => row.estimated && row.output_tokens > 0)).toHaveLength(20);
  expect(rows.filter((row) => !row.estimated)).toMatchObject(
    numbers
      .filter((number) => !isCut(number))
      .map((number) => ({
        input_tokens: 1000 + number,
        cached_input_tokens: number,
        output_tokens: 10 + number,
        cost_nanos: 1000 * 3000 + number * 300 + (10 + number) * 15_000,
      })),
  );
});

describe("the report", () => {
  it("is by user, key, model and surface, in one ledger", async () => {
    await statusOf(vigia);
    await statusOf(vigia);
    await statusOf(vigia, "messages");
    const call = { payer: { userId: vigia.id, keyId: null, surface: "agent" }, signal: new AbortController().signal };
    for await (const _ of (await vigia.models.catalogue.get()).stream(
      { messages: [{ role: "user", parts: [{ type: "text", text: "Hi" }] }] },
      call,
    ));
    expect(await usageOf(vigia)).toMatchObject({
      data: [
        { user: "ana", key_name: "test", model: "chat", surface: "raw", calls: 2, cost: 0.09 },
        { user: "ana", key_name: null, model: "chat", surface: "agent", calls: 1 },
        { user: "ana", key_name: "test", model: "messages", surface: "raw", calls: 1 },
      ],
      totals: { calls: 4, input_tokens: 40_000, output_tokens: 4000, cost_nanos: 180_000_000 },
    });
  });

  it("shows a user only their own, and the operator everyone's", async () => {
    const [bo, operator] = [await vigia.addUser("bo"), await vigia.addUser("operator")];
    await vigia.models.allowances.set(vigia.id, { monthly_budget: 5 });
    await statusOf(vigia);
    await statusOf(bo);
    expect(await usageOf(bo)).toMatchObject({ data: [{ user: "bo" }], budgets: [] });
    expect(await usageOf(bo, "?user=ana")).toEqual(await usageOf(bo, "?user=nobody"));
    expect((await bo.get("/v1/usage?user=ana")).status).toBe(403);
    expect(await usageOf(operator)).toMatchObject({
      total: 2,
      budgets: [{ user: "ana", monthly_budget: 5, spent: 0.045 }],
    });
    expect(await usageOf(operator, "?user=BO")).toMatchObject({ data: [{ user: "bo" }] });
  });

  it("takes a month, and refuses what is not one", async () => {
    await statusOf(vigia);
    expect(await usageOf(vigia, "?month=2020-1")).toMatchObject({ month: "2020-01", data: [], totals: { calls: 0 } });
    expect((await vigia.get("/v1/usage?month=2020-13")).status).toBe(400);
  });
});

describe("limits", () => {
  it("a budget lets calls in until it is spent, and stops no one else", async () => {
    await vigia.models.allowances.set(vigia.id, { monthly_budget: 0.09 });
    expect([await statusOf(vigia), await statusOf(vigia), await statusOf(vigia)]).toEqual([200, 200, 429]);
    expect(await statusOf(await vigia.addUser("bo"))).toBe(200);
    await vigia.models.allowances.set(vigia.id, { monthly_budget: null });
    expect(await statusOf(vigia)).toBe(200);
  });

  it("a rate lets exactly that many in, even at once", async () => {
    await vigia.models.allowances.set(vigia.id, { requests_per_minute: 3 });
    const replies = await Promise.all(Array.from({ length: 8 }, () => vigia.send("chat", greeting("chat", "chat"))));
    const waitsAsked = replies
      .filter(({ status }) => status === 429)
      .map(({ headers }) => Number(headers.get("retry-after")));
    expect(waitsAsked.map((seconds) => seconds > 0 && seconds <= 60)).toEqual(Array(5).fill(true));
    expect((await usageOf(vigia)).totals.calls).toBe(3);
  });
});

describe("a team's server as the terminal agent's model", () => {
  async function remoteAsk(name, key = vigia.key) {
    const app = createApp(testEnv(), "");
    onTestFinished(() => app.close());
    const model = await (await remoteCatalogue(app, vigia.url, key)).get(name);
    const call = { payer: { userId: "operator", keyId: null, surface: "agent" }, signal: new AbortController().signal };
    let last;
    for await (const event of model.stream(
      { messages: [{ role: "user", parts: [{ type: "text", text: "Hi" }] }] },
      call,
    ))
      last = event;
    return last;
  }

  it.each(DIALECTS)("calls its %s model, and is metered there", async (name) => {
    upstream.script([thinks("Plan"), calls("read", { path: "a" }), uses(10_000, 1000)]);
    expect(await remoteAsk(name)).toMatchObject({ stop: "tool_calls", usage: { costNanos: 45_000_000 } });
    expect((await usageOf(vigia)).data).toMatchObject([{ model: name, calls: 1, cost: 0.045 }]);
  });

  it.each(DIALECTS)("can tell an overflow and a spent budget apart in %s", async (name) => {
    upstream.script(overflows());
    await expect(remoteAsk(name)).rejects.toMatchObject({ code: "invalid_input", rule: "context_overflow" });
    await vigia.models.allowances.set(vigia.id, { monthly_budget: 0 });
    await expect(remoteAsk(name)).rejects.toMatchObject({ code: "rate_limited", rule: "budget_exhausted" });
  });

  it("says when its key is refused", async () => {
    await expect(remoteAsk("chat", "wrong")).rejects.toMatchObject({ code: "unauthorized" });
  });
});
