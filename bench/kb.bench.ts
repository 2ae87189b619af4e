/** How well the knowledge base ranks, and what a search costs beside one plain FTS5 query over the same documents. */
import { join } from "node:path";
import { freshBuild, scratchDir, scratchEnv } from "../scripts/scratch.ts";
import { createApp } from "../src/app/app.ts";
import { guardsOf } from "../src/app/guards.ts";
import { kbPart } from "../src/app/kb.ts";
import { OPERATOR_ID } from "../src/core/tool.ts";
import { BUILT_IN_COLLECTION } from "../src/research/kb/collection-format.ts";
import { wordsOf } from "../src/research/kb/search/words.ts";
import { Sqlite } from "../src/store/sqlite.ts";
import { directCaller } from "../src/tools/direct-caller.ts";
import { invoke } from "../src/tools/invoke.ts";
import { scoreEach, unseenQuestions } from "./kb-questions.ts";
import { elapsedMs, quantile, report, sharedData } from "./measure.ts";
import { describeInterval, mean, meanInterval, shareInterval } from "./statistics.ts";

const ROUNDS = 5;
const TARGETS = { en: { recall: 0.95, mrr: 0.88 }, es: { recall: 0.85, mrr: 0.65 } };
const MATCHING_DOCUMENTS =
  "SELECT id, external_id, path FROM plain JOIN documents ON documents.rowid = plain.rowid WHERE plain MATCH ?";

const app = createApp(scratchEnv(), freshBuild());
const { kb, tools, sync } = await app.use(kbPart);
const { signal } = new AbortController();
await sync({ from: sharedData("feeds"), signal, report: () => {} });
const questions = unseenQuestions();
const plain = plainIndex([app.path("mirrors", "kb.db"), join(app.assets, BUILT_IN_COLLECTION)]);

const known = new Set(plain.all<{ id: string }>("SELECT id FROM documents").map(({ id }) => id));
const lost = questions.flatMap(({ labels }) => labels).filter((id) => !known.has(id));
if (lost.length > 0) throw new Error(`These labels name no document: ${lost.join(", ")}`);

for (const [lang, target] of Object.entries(TARGETS)) {
  const asked = questions.filter((question) => question.lang === lang);
  const ours = await scoreEach(asked, async (query) => (await kb.search({ query, limit: 10 })).data);
  const bm25 = await scoreEach(asked, (query) =>
    plain.all(`${MATCHING_DOCUMENTS} ORDER BY bm25(plain, 5, 1) LIMIT 10`, anyWordOf(query)),
  );
  for (const [measure, name] of [
    ["recall", "recall@5"],
    ["mrr", "MRR@10"],
  ] as const) {
    const intervalOf = (scores: number[]): string =>
      describeInterval(measure === "recall" ? shareInterval(mean(scores), scores.length) : meanInterval(scores));
    const gains = ours[measure].map((score, index) => score - (bm25[measure][index] ?? 0));
    report({
      name: `kb ${name}, ${lang}`,
      value: mean(ours[measure]),
      atLeast: target[measure],
      detail:
        `${asked.length} unseen questions, ${intervalOf(ours[measure])}; ` +
        `plain bm25 ${mean(bm25[measure]).toFixed(3)}, ${intervalOf(bm25[measure])}; ` +
        `gain ${mean(gains).toFixed(3)}, ${describeInterval(meanInterval(gains))}`,
    });
  }
}

const caller = directCaller(OPERATOR_ID, [tools.search], signal);
const searches: number[] = [];
const baselines: number[] = [];
for (const { query } of questions) {
  const anyWord = anyWordOf(query);
  const sql = "SELECT rowid FROM plain WHERE plain MATCH ? ORDER BY bm25(plain, 5, 1) LIMIT 10";
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await elapsedMs(() => invoke(tools.search, { query, limit: 10 }, caller, guardsOf(app))));
    theirs.push(await elapsedMs(() => plain.all(sql, anyWord)));
  }
  searches.push(quantile(ours, 0.5));
  baselines.push(quantile(theirs, 0.5));
}
const [search, baseline] = [quantile(searches, 0.95), quantile(baselines, 0.95)];
const detail = `${search.toFixed(1)} ms against ${baseline.toFixed(1)} ms`;
report({ name: "kb_search p95, to one FTS5 bm25 query", value: search / baseline, atMost: 3, detail });
plain.close();
await app.close();

function anyWordOf(query: string): string {
  return wordsOf(query)
    .map((word) => `"${word}"`)
    .join(" OR ");
}

/** One row for each document, with its title and its text, and under the same rowid in `documents`, its ids. */
function plainIndex(collections: readonly string[]): Sqlite {
  const db = new Sqlite(join(scratchDir(), "plain.db"));
  db.exec("CREATE VIRTUAL TABLE plain USING fts5(title, body, tokenize = 'porter unicode61')");
  db.exec("CREATE TABLE documents (id, external_id, path)");
  for (const collection of collections) {
    db.run("ATTACH ? AS collection", collection);
    db.exec(`INSERT INTO plain SELECT title, group_concat(heading || ' ' || text, ' ')
             FROM collection.documents d JOIN collection.sections ON document = d.number GROUP BY d.number ORDER BY d.number;
             INSERT INTO main.documents SELECT id, external_id, path FROM collection.documents
             WHERE number IN (SELECT document FROM collection.sections) ORDER BY number;
             DETACH collection`);
  }
  db.exec("INSERT INTO plain (plain) VALUES ('optimize')");
  return db;
}
