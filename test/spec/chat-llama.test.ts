import { afterAll, beforeAll, expect, it } from "vitest";
import { loadCves } from "../fakes/cve-feeds.ts";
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
    proxy = await llama.forcing("cve_lookup", { id: "CVE-2024-1001" });
    vigia = await startVigia(testEnv(proxy.env));
    await loadCves(vigia.app);
  });

  afterAll(async () => {
    await vigia.close();
    await llama.close();
  });

  it("runs a turn with a tool call, with every switch on", async () => {
    const turn = await vigia.chat({ text: "How bad is CVE-2024-1001?", web: true, cve: true });
    expect(turn).toMatchObject({
      stop_reason: "done",
      text: expect.stringMatching(/OK$/),
      tool_calls: [{ name: "cve_lookup", target: "CVE-2024-1001", ok: true }],
      warnings: [],
    });
    expect(proxy.bodies.at(-1).messages.at(-1).content).toMatch(/^<untrusted .*9\.8.*Acme Gateway/s);
    expect(turn.usage.input_tokens).toBeGreaterThan(1000);
  });

  it("says that a message overflows the context, and goes on after it", async () => {
    const overflow = await vigia.chat({ text: "long ".repeat(8000) });
    expect(overflow).toMatchObject({ stop_reason: "error", error: { rule: "context_overflow" } });
    const next = await vigia.chat({ text: "Short." }, overflow.conversationId);
    expect(next).toMatchObject({ stop_reason: "done", warnings: [{ code: "history_shortened" }] });
  });
});
