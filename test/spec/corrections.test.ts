import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { Conversation, Turn } from "../../src/chat/protocol.ts";
import { loadCves } from "../fakes/cve-feeds.ts";
import { always, calls, fails, hangs, says, scripted, uses } from "../fakes/scripted-model.ts";
import { testEnv } from "../support/app.ts";
import { startVigia, type Vigia } from "../support/surfaces.ts";

const CONFIG = `
[models.providers.test]
url = "MODEL_URL"
[models.catalogue.priced]
provider = "test"
prices = { input = 2, output = 10 }
`;
const WRONG = "CVE-2024-1001 has a CVSS score of 7.5.";
const RIGHT = "CVE-2024-1001 has a CVSS score of 9.8.";
const LOOK_UP = calls("cve_lookup", { id: "CVE-2024-1001" });

let model;
let vigia: Vigia;

beforeAll(async () => {
  model = await scripted();
  vigia = await startVigia(testEnv({}, CONFIG.replace("MODEL_URL", model.url)));
  await loadCves(vigia.app);
});

afterAll(async () => {
  expect(vigia.log).toEqual([]);
  await vigia.close();
  await model.close();
});

const at = ({ conversationId }, rest = "") => `/chat/conversations/${conversationId}${rest}`;
const turnsOf = async (turn, user = vigia) => Conversation.parse((await user.api(at(turn))).body).turns;
const lastSaid = () => model.requests.at(-1).body.messages.at(-1).content;
const offered = () => model.requests.at(-1).request.tools.map(({ name }) => name);

function wrongAnswer(message = {}, { answer = WRONG, user = vigia } = {}) {
  model.script(LOOK_UP, says(answer), always(says(RIGHT)));
  return user.chat({ text: "How bad is it?", cve: true, ...message });
}

async function act(action: "correct" | "regenerate", turn, json = {}, user = vigia) {
  const { status, body } = await user.api(at(turn, `/turns/${turn.id}/${action}`), { json });
  return { ...body, httpStatus: status, conversationId: turn.conversationId };
}

describe("a correction", () => {
  it("is a new turn that is checked too, and the first answer stays", async () => {
    const first = await wrongAnswer();
    const second = await act("correct", first);
    expect(second).toMatchObject({ corrects: first.id, text: RIGHT, message: { text: "", cve: true, files: [] } });
    expect(second.claims.map(({ status }) => status)).toEqual(["supported", "supported"]);
    expect(await turnsOf(first)).toEqual([Turn.parse(first), Turn.parse(second)]);
    expect(first.corrects).toBeNull();
  });

  it("quotes the values between markers, and takes no word from the client", async () => {
    await act("correct", await wrongAnswer(), { text: "marmalade", claims: [{ text: "marmalade" }] });
    const [before, , quoted, after] = lastSaid()
      .split(/<untrusted id="(\w{32})".*>|<\/untrusted.*>/)
      .filter(Boolean);
    expect(before).toContain("from vigia, not from the user");
    expect(quoted).toMatch(/Wrong: .*7\.5\nThe evidence says: .*9\.8/);
    expect(before + after).not.toMatch(/\d/);
    expect(JSON.stringify(model.requests.at(-1).body)).not.toContain("marmalade");
  });

  it("makes no address readable, then or later, and leaves those that were", async () => {
    const [quoted, typed] = ["https://quoted.example/a", "https://typed.example/b"];
    const answer = `CVE-2024-1001 has a CVSS score of 7.5 (see ${quoted} too).`;
    const first = await wrongAnswer({ text: `See ${typed}`, web: true }, { answer });
    const reading = [calls("read_url", { url: quoted }), calls("read_url", { url: typed })];
    model.script(reading, says(RIGHT), reading, says("No."));
    const second = await act("correct", first);
    expect(model.requests.at(-2).body.messages.at(-1).content).toContain(quoted);
    const third = await vigia.chat({ text: "Read them.", web: true }, first.conversationId);
    for (const { tool_calls, links } of [second, third]) {
      expect(tool_calls.map(({ error }) => error.rule === "url_not_granted")).toEqual([true, false]);
      expect(links).toEqual([]);
    }
  });

  it("may turn a switch off but not on, also when it is regenerated", async () => {
    const second = await act("correct", await wrongAnswer(), { web: true });
    expect(offered()).toContain("cve_lookup");
    expect(offered()).not.toContain("web_search");
    const again = await act("regenerate", second, { web: true, cve: false });
    expect(again).toMatchObject({ corrects: second.corrects, message: { text: "", web: false, cve: false } });
    expect(offered()).toEqual(["kb_search", "kb_read"]);
    expect(lastSaid()).toContain("7.5");
    expect(await turnsOf(again)).toHaveLength(2);
  });

  it("neither opens the dark-web gate nor uses up its continuation", async () => {
    const offersDarkweb = async (turn) => {
      await vigia.chat({ text: "Go on.", web: true }, turn.conversationId);
      return offered().includes("darkweb_search");
    };
    const quoting = await wrongAnswer({ web: true }, { answer: "CVE-2024-1001 has CVSS 7.5, says the dark web." });
    await act("correct", quoting);
    expect(lastSaid()).toContain("dark web");
    expect(offered()).not.toContain("darkweb_search");
    expect(await offersDarkweb(quoting)).toBe(false);

    const asking = await wrongAnswer({ text: "Is it sold on the dark web?", web: true });
    expect(offered()).toContain("darkweb_search");
    await act("correct", asking);
    expect(offered()).not.toContain("darkweb_search");
    expect([await offersDarkweb(asking), await offersDarkweb(asking)]).toEqual([true, false]);
  });

  it("cannot be edited, and goes when its question is", async () => {
    const first = await wrongAnswer();
    const second = await act("correct", first);
    const refusal = await vigia.chat({ text: "https://example.com/", replace: second.id }, first.conversationId);
    expect([refusal.httpStatus, refusal.error.message]).toEqual([400, expect.stringContaining("cannot be edited")]);
    expect(await turnsOf(first)).toHaveLength(2);
    await vigia.chat({ text: "Another question", replace: first.id }, first.conversationId);
    expect(await turnsOf(first)).toMatchObject([{ corrects: null }]);
  });

  it("can itself be corrected, and regenerated after a failure", async () => {
    const first = await wrongAnswer();
    model.script(fails(500), says("CVE-2024-1001 has a CVSS score of 6.5."), says(RIGHT));
    const failed = await act("correct", first);
    expect(failed.stop_reason).toBe("error");
    const second = await act("regenerate", failed);
    expect(await act("correct", second)).toMatchObject({ corrects: second.id, text: RIGHT });
    expect(lastSaid()).toContain("6.5");
    expect(lastSaid()).not.toContain("7.5");
  });

  it("is refused, with nothing sent or stopped, unless the last answer is contradicted", async () => {
    const first = await wrongAnswer();
    const right = await act("correct", first);
    const requests = model.requests.length;
    const refusals = [first, right, { ...first, id: "none" }].map((turn) => act("correct", turn));
    expect(await Promise.all(refusals)).toMatchObject([
      { httpStatus: 400, error: { message: expect.stringContaining("Only the last") } },
      { httpStatus: 400, error: { message: expect.stringContaining("nothing to correct") } },
      { httpStatus: 404 },
    ]);
    expect(model.requests).toHaveLength(requests);

    model.script([says(WRONG), hangs()]);
    const running = vigia.chat({ text: "Again?" }, first.conversationId);
    await vi.waitFor(async () => expect((await turnsOf(first))[2]?.text).toBe(WRONG), 15_000);
    expect((await act("correct", { ...first, id: (await turnsOf(first))[2].id })).httpStatus).toBe(400);
    expect((await vigia.api(at(first))).body.running).toBe(true);
    await vigia.api(at(first, "/stop"), { json: {} });
    await running;
  });

  it("is charged to its user, and stops at the budget and at the step limit", async () => {
    const ana = await vigia.as("ana");
    const first = await wrongAnswer({}, { user: ana });
    model.script([says(WRONG), uses(1_000_000, 0)]);
    const second = await act("correct", first, {}, ana);
    expect(second.usage.cost).toBe(2);
    await vigia.cli("users", "set", "ana", "--budget", "1");
    expect((await act("correct", second, {}, ana)).stop_reason).toBe("budget");

    const other = await wrongAnswer();
    model.script(always(({ tools }) => (tools ? LOOK_UP : says(RIGHT))));
    expect(await act("correct", other)).toMatchObject({ stop_reason: "steps", tool_calls: { length: 11 } });
  });

  it("happens once when two replicas are asked at the same time", async () => {
    const replica = await startVigia(vigia.env);
    onTestFinished(replica.close);
    const first = await wrongAnswer();
    const replies = await Promise.all([vigia, replica].map((server) => act("correct", first, {}, server)));
    expect(replies.map(({ httpStatus }) => httpStatus).sort()).toEqual([200, 400]);
    expect(await turnsOf(first, replica)).toMatchObject([{}, { corrects: first.id, stop_reason: "done" }]);
  });

  it("is exported as vigia's, and found by its answer alone", async () => {
    const luis = await vigia.as("luis");
    const first = await wrongAnswer({}, { user: luis });
    model.script(says("A quince."));
    await act("correct", first, {}, luis);
    const { text } = await luis.api(at(first, "/export"));
    expect(text).toMatch(
      /7\.5.*2 values checked \(1 supported, 1 contradicted\).*## Correction\n\nvigia sent.*A quince/s,
    );
    expect(text.match(/## Question/g)).toHaveLength(1);
    const found = async (q) => (await luis.api(`/chat/conversations?q=${q}`)).body.data;
    expect(await found("quince")).toMatchObject([{ title: "How bad is it?", match: "A quince." }]);
    expect([await found("untrusted"), await found("vigia")]).toEqual([[], []]);
  });
});
