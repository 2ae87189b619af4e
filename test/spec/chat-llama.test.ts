import { afterAll, beforeAll, expect, it } from "vitest";
import { testEnv } from "../support/app.ts";
import { LLAMA_NEEDS, startLlama } from "../support/llama.ts";
import { describeWith } from "../support/needs.ts";
import { startVigia } from "../support/surfaces.ts";

describeWith(LLAMA_NEEDS, "chat with a real llama-server", () => {
  let llama;
  let proxy;
  let vigia;

  beforeAll(async () => {
    llama = await startLlama();
    proxy = await llama.forcing("kb_read", { id: "CWE-79", limit: 1 });
    vigia = await startVigia(testEnv(proxy.env));
  });

  afterAll(async () => {
    await vigia.close();
    await llama.close();
  });

  it("runs a turn with a tool call, with every switch on", async () => {
    const turn = await vigia.chat({ text: "What is CWE-79?", web: true, cve: true });
    expect(turn).toMatchObject({
      stop_reason: "done",
      text: expect.stringMatching(/OK$/),
      tool_calls: [{ name: "kb_read", target: "CWE-79", ok: true }],
      warnings: [],
    });
    expect(proxy.bodies.at(-1).messages.at(-1).content).toMatch(/^<untrusted .*Cross-site Scripting/s);
    expect(turn.usage.input_tokens).toBeGreaterThan(1000);
  });

  it("says that a message overflows the context, and goes on after it", async () => {
    const overflow = await vigia.chat({ text: "long ".repeat(8000) });
    expect(overflow).toMatchObject({ stop_reason: "error", error: { rule: "context_overflow" } });
    const next = await vigia.chat({ text: "Short." }, overflow.conversationId);
    expect(next).toMatchObject({ stop_reason: "done", warnings: [{ code: "history_shortened" }] });
  });
});
