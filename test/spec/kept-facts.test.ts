/** A turn is checked against all of its conversation's evidence, and reads only what this process has not read yet. */
import { beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { TurnChecker } from "../../src/chat/turn-checker.ts";
import { TurnStore } from "../../src/chat/turn-store.ts";
import { checkAnswer } from "../../src/claims/check-answer.ts";
import { factsOf } from "../../src/claims/facts.ts";
import { setUpAgent } from "../../src/cli/agent/setup.ts";
import { loadCves } from "../fakes/cve-feeds.ts";
import { calls, says, scripted } from "../fakes/scripted-model.ts";
import { testEnv } from "../support/app.ts";
import { startVigia, type Vigia } from "../support/surfaces.ts";

vi.mock("../../src/claims/facts.ts", { spy: true });
vi.mock("../../src/claims/check-answer.ts", { spy: true });
const loads = vi.spyOn(TurnStore.prototype, "evidence");

const lookUp = (number: number) => calls("cve_lookup", { id: `CVE-2024-${number}` });

const idsOf = (results) => results.map(({ evidenceId }) => evidenceId);

let model;
let vigia: Vigia;

beforeAll(async () => {
  model = await scripted();
  vigia = await startVigia(testEnv(model.env));
  await loadCves(vigia.app);
  return () => Promise.all([vigia.close(), model.close()]);
});

/** How many results some work loads from the store, and how many it turns into facts. */
async function counting(work) {
  loads.mockClear();
  factsOf.mockClear();
  const result = await work();
  const loaded = loads.mock.settledResults.flatMap(({ value }) => value).length;
  return { ...result, reads: { loaded, read: factsOf.mock.calls.length } };
}

/** A turn that looks these up and then names 1001 and 1002. `seen` says which of the two are supported. */
async function turn(server, conversationId, numbers: number[] = [], message = {}) {
  model.script(...(numbers.length > 0 ? [numbers.map(lookUp)] : []), says("See CVE-2024-1001 and CVE-2024-1002."));
  const answered = await counting(() => server.chat({ text: "Go on.", cve: true, ...message }, conversationId));
  return { ...answered, seen: answered.claims.map(({ status }) => status === "supported") };
}

it("reads each result once", async () => {
  const first = await turn(vigia, undefined, [1001, 1003]);
  expect(first.reads).toEqual({ loaded: 0, read: 2 });
  const { conversationId } = first;
  expect(await turn(vigia, conversationId, [1002])).toMatchObject({
    reads: { loaded: 0, read: 1 },
    seen: [true, true],
  });
  expect(await turn(vigia, conversationId)).toMatchObject({ reads: { loaded: 0, read: 0 }, seen: [true, true] });
});

it("loads what another process stored, once, and drops what it edited away", async () => {
  const { conversationId } = await turn(vigia, undefined, [1001]);
  const replica = await startVigia(vigia.env);
  onTestFinished(replica.close);
  const second = await turn(replica, conversationId, [1002]);
  expect(second).toMatchObject({ reads: { loaded: 1, read: 2 }, seen: [true, true] });
  expect(await turn(vigia, conversationId)).toMatchObject({ reads: { loaded: 1, read: 1 }, seen: [true, true] });

  const afterwards = { reads: { loaded: 0, read: 0 }, seen: [true, false] };
  expect(await turn(replica, conversationId, [], { replace: second.id })).toMatchObject(afterwards);
  expect(await turn(vigia, conversationId)).toMatchObject(afterwards);
});

it("shares nothing between users or conversations", async () => {
  await turn(vigia, undefined, [1001, 1002]);
  const ana = await vigia.as("ana");
  expect((await turn(ana, undefined)).seen).toEqual([false, false]);
  expect((await turn(vigia, undefined)).seen).toEqual([false, false]);
  expect((await turn(ana, undefined, [1001])).reads.read).toBe(1);
});

it("forgets a deleted conversation", async () => {
  const forget = vi.spyOn(TurnChecker.prototype, "forget");
  const { conversationId } = await turn(vigia, undefined, [1001]);
  await vigia.api(`/chat/conversations/${conversationId}`, { method: "DELETE" });
  expect(forget).toHaveBeenCalledWith(conversationId);
});

it("loads again what it forgot or had no room for, in order, with the same verdicts", async () => {
  const { conversationId, tool_calls } = await turn(vigia, undefined, [1001, ...Array(60).fill(1003)]);
  const last = await turn(vigia, conversationId, [1002]);
  const store = new TurnStore(await vigia.app.userDb());
  const exchange = { message: { text: "Go on." }, steps: [] };
  const check = async (checker) => {
    const { claims, reads } = await counting(() => checker.checked(conversationId, { turn: last, exchange }));
    expect(claims).toEqual(last.claims);
    expect(idsOf(checkAnswer.mock.lastCall[1])).toEqual(idsOf(factsInOrder));
    return reads.loaded;
  };
  const factsInOrder = checkAnswer.mock.lastCall[1];
  expect(factsInOrder).toHaveLength(tool_calls.length + 1);

  const roomy = new TurnChecker(store);
  expect([await check(roomy), await check(roomy)]).toEqual([62, 0]);
  roomy.forget(conversationId);
  expect(await check(roomy)).toBe(62);

  const small = new TurnChecker(store, Math.round(factsInOrder.reduce((sum, { size }) => sum + size, 0) / 2));
  await check(small);
  expect(await check(small)).toSatisfy((loaded) => loaded > 0 && loaded < 62);
});

it("checks a correction as an answer to the typed question", async () => {
  model.script(lookUp(1001), ...Array(3).fill(says("CVE-2024-1001 has a CVSS score of 7.5.")));
  let { id, conversationId } = await vigia.chat({ text: "How bad is it?", cve: true });
  for (const _ of [1, 2]) {
    checkAnswer.mockClear();
    ({ id } = (await vigia.api(`/chat/conversations/${conversationId}/turns/${id}/correct`, { json: {} })).body);
    expect(checkAnswer.mock.lastCall[2]).toBe("How bad is it?");
  }
});

it("reads each result once in the agent, where a correction's quotations are no evidence", async () => {
  const { agent } = await setUpAgent(vigia.app, {}, { approver: null });
  const run = [{ onEvent() {}, onCall() {}, onNotice() {}, onCorrection() {} }, new AbortController().signal];
  const wrong = says("CVE-2024-1001 has a CVSS score of 7.5. See CVE-2020-9999.");
  model.script([lookUp(1001), lookUp(1002)], wrong, wrong);
  expect((await counting(() => agent.ask({ text: "How bad is it?" }, ...run))).reads.read).toBe(2);

  const corrected = await counting(() => agent.correct(...run));
  expect(corrected.reads.read).toBe(0);
  expect(corrected.claims.map(({ status }) => status)).toEqual(["supported", "contradicted", "unsupported"]);
  expect(checkAnswer.mock.lastCall[2]).toBe("How bad is it?");
});
