import { afterAll, beforeAll, expect, it } from "vitest";
import { scoreQuestions, tuningQuestions } from "../../bench/kb-questions.ts";
import { kbPart } from "../../src/app/kb.ts";
import { syncKb } from "../fakes/kb-feeds.ts";
import { testApp } from "../support/app.ts";
import { describeWith, sharedPath } from "../support/needs.ts";

describeWith({ shared: "data/feeds/kb" }, "the real sources", () => {
  let app;
  let kb;
  let steps;
  beforeAll(async () => {
    app = await testApp();
    steps = await syncKb(app, { from: sharedPath("data/feeds") });
    ({ kb } = await app.use(kbPart));
  }, 180_000);
  afterAll(() => app.close());

  it("load whole, by their skip rules", () => {
    const counts = [115, 132, 18, 11, 10, 431, 32, 235, 25, 16, 33, 14, 1757, 558];
    expect(Object.values(steps)).toMatchObject(counts.map((records) => ({ status: "loaded", records })));
    expect(Object.values(steps).filter((step: any) => step.skipped)).toEqual([]);
    expect(new Set(kb.sources().flatMap(({ domains }) => domains)).size).toBe(8);
  });

  it.each([
    ["T1086", "Command and Scripting Interpreter: PowerShell"],
    ["capec 66", "SQL Injection"],
    ["WSTG-INPV-05", "Testing for SQL Injection"],
    ["MASTG-TOOL-0031", "Frida"],
    ["API1:2023", "API1:2023 Broken Object Level Authorization"],
    ["A01", "A01:2025 Broken Access Control"],
    ["ASVS 6.2.1", "V6 Authentication"],
  ])("answer %s with its document", async (query, title) => {
    expect((await kb.search({ query, limit: 1 })).data[0].title).toBe(title);
  });

  it("join a technique to its detection, without citation marks", async () => {
    const { sections } = await kb.read({ id: "T1059.001", from: 1, limit: 100 });
    expect(sections.map(({ heading }) => heading)).toEqual(expect.arrayContaining(["Detection", "Mitigations"]));
    expect(JSON.stringify(sections)).not.toMatch(/\(Citation:|<code>/);
  });

  it.each(["en", "es"])("rank the tuning questions in %s no worse than they did", async (lang) => {
    const { recall, mrr } = await scoreQuestions(kb, tuningQuestions(), lang);
    expect(recall).toBeGreaterThanOrEqual(0.96);
    expect(mrr).toBeGreaterThanOrEqual(0.87);
  });
});
