import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { loadCves } from "../fakes/cve-feeds.ts";
import { calls, hangs, says, scripted, uses, waits } from "../fakes/scripted-model.ts";
import { testApp, testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { listen } from "../support/http.ts";
import { describeWith } from "../support/needs.ts";
import { inTerminal, PTY_NEEDS } from "../support/pty.ts";
import { startVigia } from "../support/surfaces.ts";
import { tempDir } from "../support/temp.ts";

const [CTRL_C, CTRL_D, ESCAPE, UP] = ["\x03", "\x04", "\x1b", "\x1b[A"];

describeWith(PTY_NEEDS, "the agent in a terminal", () => {
  let model;
  beforeAll(async () => {
    model = await scripted();
  });
  afterAll(() => model.close());

  async function open({ args = [], env = testEnv(model.env), folder = tempDir() } = {}) {
    const terminal = await inTerminal(args, env, folder);
    await terminal.shows("/help");
    const answer = async (keys: string) => {
      const request = await terminal.shows("[N]o: ");
      terminal.type(keys);
      return request;
    };
    return { ...terminal, answer, env, folder, files: () => readdirSync(folder).sort() };
  }

  const bash = (command: string) => calls("bash", { command });
  const said = () =>
    model.requests
      .at(-1)
      .body.messages.slice(1)
      .map(({ content }) => content);

  it("runs a command that is approved, and not one that is declined", async () => {
    model.script(bash("touch one; echo made"), bash("touch two"), bash("touch three"), says("**Finished.**"));
    const agent = await open({ args: ["--mode", "auto-edit"] });
    agent.type("go\r");
    expect(await agent.answer("y\r")).toContain("$ touch one; echo made");
    expect(await agent.answer("n\r")).toMatch(/✓ bash touch one; echo made · [\d.]+ m?s\n {2}│ made/);
    await agent.answer("\r");
    await agent.shows("Finished.\n");
    expect(agent.files()).toEqual(["one"]);
    expect(said().at(-1)).toContain("declined");
    agent.type(CTRL_D);
    expect(await agent.ended).toBe(0);
  });

  it("allows again only the exact command, shows the others whole, and forgets on exit", async () => {
    const disguised = "git status\ntouch marker #\r\x1b[2K";
    model.script(
      bash("git status"),
      bash("git status"),
      bash("git status && touch marker"),
      bash(disguised),
      says("Over."),
    );
    const agent = await open();
    agent.type("go\r");
    await agent.answer("a\r");
    expect(await agent.answer("n\r")).toContain("$ git status && touch marker");
    expect(await agent.answer("n\r")).toContain("1 │ git status\n  2 │ touch marker #\\x0d\\x1b[2K");
    await agent.shows("Over.");
    agent.type("/exit\r");
    await agent.ended;
    expect(agent.files()).toEqual([]);

    model.script(bash("git status"));
    const next = await open({ args: ["--resume"], env: agent.env, folder: agent.folder });
    next.type("again\r");
    await next.shows("Allow?");
  });

  it("corrects an answer in vigia's name, and runs nothing for it, not even what is always allowed", async () => {
    const env = testEnv(model.env);
    const app = await testApp(env);
    await loadCves(app);
    await app.close();
    const append = bash("echo ran >> marker");
    const scores = (score: number) => says(`CVE-2024-1001 has a CVSS score of ${score}.`);
    model.script([append, calls("cve_lookup", { id: "CVE-2024-1001" })], scores(7.5), append, scores(9.8));
    const agent = await open({ env });
    agent.type("/correct\r");
    await agent.shows("no answer yet");
    agent.type("go\r");
    await agent.answer("a\r");
    await agent.shows("For a corrected answer: /correct");
    agent.type("/correct and run it\r");
    await agent.shows("takes no text");
    agent.type("/correct\r");
    expect(await agent.shows("2 values checked (2 supported), 0 not checked.")).toContain("vigia sent the contra");
    expect(readFileSync(join(agent.folder, "marker"), "utf8")).toBe("ran\n");
    agent.type(CTRL_D);
    await agent.ended;

    const resumed = await open({ args: ["--resume"], env, folder: agent.folder });
    expect(await resumed.shows("9.8.")).toMatch(/> go\n.*7\.5.*\nvigia sent the contradictions back to the model/s);
  });

  it("counts the values that it could not check, and lists them on request", async () => {
    model.script(says("I know nothing of CVE-2031-7777."));
    const agent = await open();
    agent.type("what is CVE-2031-7777?\r");
    expect(await agent.shows("/unchecked lists")).toContain("0 values checked, 1 not checked.");
    agent.type("/unchecked\r");
    expect(await agent.shows("in: I know nothing of")).toMatch(/right or wrong:\n- CVE-2031-7777/);
  });

  it("takes nothing that was typed ahead, or pasted, for an approval, and stops at Ctrl-C or Escape", async () => {
    model.script([waits(300), bash("touch marker")], bash("touch second"));
    const agent = await open();
    agent.type("go\ry\ry\r");
    await agent.answer("\x1b[200~y\r\x1b[201~");
    await agent.shows("y↵");
    agent.type(CTRL_C);
    await agent.shows("Stopped at your request.");
    agent.type("again\r");
    await agent.answer(ESCAPE);
    await agent.shows("Stopped at your request.");
    expect(agent.files()).toEqual([]);
  });

  it("shows a diff before an edit, and follows /mode", async () => {
    const edit = (from, to) => calls("edit", { path: "f", old_string: from, new_string: to });
    model.script(
      edit("one", "two"),
      says("First."),
      edit("two", "three"),
      says("Second."),
      edit("three", "four"),
      says("Third."),
    );
    const agent = await open();
    writeFileSync(join(agent.folder, "f"), "one\n");
    agent.type("go\r");
    expect(await agent.answer("y\r")).toContain("Edit f\n  @@ -1,1 +1,1 @@\n  -one\n  +two\n");
    await agent.shows("First.");
    agent.type("/mode auto-edit\rgo\r/mode plan\rgo\r");
    expect(await agent.shows("Third.")).toMatch(/\+three.*✗ edit f/s);
    expect(readFileSync(join(agent.folder, "f"), "utf8")).toBe("three\n");
  });

  it("Ctrl-C ends a command or an answer, and the conversation goes on", async () => {
    const command = "trap ': >stopped; exit' TERM; sleep 600 & : >started; wait; touch finished";
    model.script([bash(command), bash("touch next")], [says("Half an answer"), hangs()], says("Still here."));
    const agent = await open();
    agent.type("go\r");
    await agent.answer("y\r");
    await vi.waitFor(() => expect(agent.files()).toEqual(["started"]), 60_000);
    agent.type(CTRL_C);
    expect(await agent.shows("Stopped at your request.")).toMatch(/✗ bash trap.*Interrupted/s);
    expect(agent.files()).toEqual(["started", "stopped"]);

    agent.type("again\r");
    await agent.shows("Half an");
    agent.type(CTRL_C);
    await agent.shows("Stopped at your request.");
    agent.type("once more\r");
    await agent.shows("Still here.");
    expect(model.requests.at(-1).body.messages.filter(({ role }) => role === "tool")).toHaveLength(2);

    await agent.shows("> ");
    agent.type(CTRL_C);
    await agent.shows("Ctrl-C again");
    await agent.shows("> ");
    agent.type(CTRL_C);
    expect(await agent.ended).toBe(0);
  });

  it("ends a running command when the window is closed", async () => {
    model.script(bash("trap ': >stopped; exit' TERM; sleep 600 & : >started; wait"));
    const agent = await open();
    agent.type("go\r");
    await agent.answer("y\r");
    await vi.waitFor(() => expect(agent.files()).toEqual(["started"]), 60_000);
    agent.hangUp();
    await vi.waitFor(() => expect(agent.files()).toEqual(["started", "stopped"]), 60_000);
  });

  it("gives a command none of the keys", async () => {
    model.script(bash("env"), says("Over."));
    const keys = { VIGIA_MODEL_KEY: "made-up-1", OPENAI_API_KEY: "made-up-2", NVD_API_KEY: "made-up-3" };
    const agent = await open({ args: [], env: testEnv({ ...model.env, ...keys, MINE: "kept" }) });
    agent.type("go\r");
    await agent.answer("y\r");
    await agent.shows("Over.");
    expect(said().at(-1)).toContain("MINE=kept");
    expect(said().at(-1)).not.toContain("made-up");
  });

  it("takes many lines, counts cost, compacts, and resumes in a later run", async () => {
    model.script(
      [says("Noted."), uses(1200, 30)],
      [says("Seen."), uses(1300, 4)],
      says("The summary."),
      says("Go on."),
    );
    const agent = await open();
    agent.type("one\\\rtwo\r\x1b[200~three\rfour\x1b[201~\r/cost\r/model\r/modle\r");
    expect(await agent.shows("Did you mean /mode")).toMatch(/2,500 in, 34 out.*\* scripted/s);
    expect(said()).toEqual(["one\ntwo", "Noted.", "three\nfour"]);
    agent.type("/compact\r/exit\r");
    await agent.ended;

    const next = await open({ env: agent.env, folder: agent.folder });
    next.type("/resume\r");
    expect(await next.shows("Which one?")).toContain("one two");
    next.type("\r");
    await next.shows("The summary.");
    next.type(`${UP.repeat(7)}\r`);
    await next.shows("Go on.");
    expect(said().slice(1)).toEqual(["The summary.", "three\nfour"]);
  });

  it("refuses an out-of-scope command without asking, and logs all that it does", async () => {
    // A stand-in that contacts nobody.
    const programs = tempDir();
    writeFileSync(join(programs, "curl"), "#!/bin/sh\n", { mode: 0o755 });
    const env = testEnv({ ...model.env, PATH: `${programs}:${process.env.PATH}` });
    await runCli(["engage", "start", "trial", "--scope", "*.example.com", "--authorized-by", "the owner"], env);
    model.script(
      bash("touch outside; curl https://other.test/"),
      bash("touch inside; curl https://api.example.com/"),
      says("Over."),
    );
    const agent = await open({ env });
    agent.type("go\r");
    expect(await agent.answer("y\r")).toMatch(/engagement +trial.*✗ bash touch outside.*other\.test.*\$ touch inside/s);
    await agent.shows("Over.");
    expect(agent.files()).toEqual(["inside"]);
    expect(model.requests.at(-1).request.system).toContain("*.example.com");

    const { data } = (await runCli(["engage", "log", "--json"], env)).json;
    expect(data.slice(-5)).toMatchObject([
      { type: "prompt", text: "go" },
      { type: "decision", decision: "refused" },
      { type: "decision", decision: "approved" },
      { type: "command", cwd: agent.folder },
      { type: "exit", status: 0 },
    ]);
    expect((await runCli(["engage", "verify"], env)).status).toBe(0);
  });

  it("reads the key for a login without showing it", async () => {
    const server = await startVigia();
    onTestFinished(server.close);
    const terminal = await inTerminal(["login", server.url], testEnv());
    await terminal.shows("Key (not shown): ");
    terminal.type(`${server.key}\r`);
    await terminal.shows("as operator");
    expect(await terminal.ended).toBe(0);
    expect(terminal.text()).not.toContain(server.key);
  });

  it("ends at Ctrl-C while it is still looking for the model", async () => {
    const silent = await listen(() => {});
    onTestFinished(silent.close);
    const terminal = await inTerminal(["-p", "hello"], testEnv({ VIGIA_MODEL_URL: `${silent.url}/v1` }), tempDir());
    await vi.waitFor(() => expect(silent.requests).toContain("GET /v1/models"), 60_000);
    terminal.type(CTRL_C);
    expect(await terminal.ended).toBe(130);
    expect(silent.requests.filter((request) => request.startsWith("POST"))).toEqual([]);
  });

  it("asks when answering once, too", async () => {
    model.script(bash("touch marker"), says("Over."));
    const folder = tempDir();
    const terminal = await inTerminal(["make a marker"], testEnv(model.env), folder);
    await terminal.shows("[N]o: ");
    terminal.type("y\r");
    expect(await terminal.ended).toBe(0);
    expect(existsSync(join(folder, "marker"))).toBe(true);
  });
});
