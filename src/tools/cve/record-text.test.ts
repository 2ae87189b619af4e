import fc from "fast-check";
import { expect, it } from "vitest";
import { syncCves } from "../../../test/fakes/cve-feeds.ts";
import { testApp } from "../../../test/support/app.ts";
import { describeWith, sharedPath } from "../../../test/support/needs.ts";
import { cvePart } from "../../app/cve.ts";
import { guardsOf } from "../../app/guards.ts";
import { DEFAULT_RESULT_CHARS } from "../../core/limits.ts";
import { idOf } from "../../research/cve/id.ts";
import { Sqlite } from "../../store/sqlite.ts";
import { directCaller } from "../direct-caller.ts";
import { createToolbox } from "../toolbox.ts";
import { recordText } from "./record-text.ts";

const words = (most: number) => fc.nat(most).map((count) => `${"word ".repeat(count)}end`);
const some = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 60, size: "max" });
const range = { range: words(20), fixed: fc.option(fc.nat(999).map((patch) => `1.2.${patch}`)) };
const records = fc.record({
  description: words(1500),
  kev: fc.option(fc.record({ name: words(60), required_action: words(200), vendor: words(2), product: words(2) })),
  affected: some(fc.record({ vendor: words(2), product: words(3), source: fc.constantFrom("nvd", "cna"), ...range })),
  packages: some(fc.record({ ecosystem: fc.constant("npm"), name: words(3), ...range })),
  cwes: some(fc.record({ id: fc.constant("CWE-1"), name: words(10) })),
  references: some(fc.record({ url: words(90), tags: fc.constant([]) })),
  sources: fc.array(fc.record({ name: fc.constant("nvd"), status: fc.constant("stale"), detail: words(60) })),
});
const BARE = { id: "CVE-2024-1", status: "Analyzed", tags: [], published: "", modified: "", scores: [], epss: null };

it("keeps any record's first page short, and loses nothing of it", () => {
  fc.assert(
    fc.property(records, (cve) => {
      const { first, rest } = recordText({ ...BARE, ...cve });
      const fixes = [...cve.affected, ...cve.packages].flatMap(({ fixed }) => fixed ?? []);
      const parts = [
        cve.description,
        cve.kev?.required_action ?? "",
        ...fixes,
        ...cve.references.map(({ url }) => url),
      ];
      expect(first.length).toBeLessThanOrEqual(3400);
      expect(first.includes("Not on this page")).toBe(rest !== "");
      expect(parts.filter((part) => !(first + rest).includes(part))).toEqual([]);
    }),
  );
});

describeWith({ shared: "data/feeds" }, "the real feeds", () => {
  it("give a first page of under 4,000 characters for every CVE", { timeout: 600_000 }, async () => {
    const app = await testApp();
    await syncCves(app, sharedPath("data/feeds"));
    const tools = [(await app.use(cvePart)).tools.lookup];
    const toolbox = createToolbox(tools, guardsOf(app));
    const caller = directCaller("ana", tools, new AbortController().signal);
    const keys = new Sqlite(app.path("mirrors", "cve.db")).all("SELECT key FROM record UNION SELECT key FROM kev");
    const faulty = [];
    for (const id of keys.map(({ key }) => idOf(key))) {
      const { text, problem } = await toolbox.call("cve_lookup", { id }, caller, DEFAULT_RESULT_CHARS);
      if (problem || text.length >= 4000) faulty.push(id);
    }
    expect([keys.length, faulty]).toEqual([49_822 + 1552, []]);
  });
});
