/** The page reader's text against pages whose articles people marked, and its CPU time against plain Readability's. */
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { pageText } from "../src/research/web/extract/page-text.ts";
import { overall, scorePage } from "./article-score.ts";
import { report, sharedData } from "./measure.ts";

const TIMED_ROUNDS = 2;

const truth: Record<string, { articleBody: string }> = JSON.parse(
  readFileSync(sharedData("pages", "ground-truth.json"), "utf8"),
);
const pages = Object.entries(truth).map(([id, { articleBody }]) => ({
  articleBody,
  bytes: gunzipSync(readFileSync(sharedData("pages", "html", `${id}.html.gz`))),
}));

const ours = (bytes: Buffer): string =>
  pageText({ bytes, kind: "html", contentType: "text/html; charset=utf-8", format: "text" }).text;
const baseline = (bytes: Buffer): string =>
  new Readability(parseHTML(bytes.toString()).document).parse()?.textContent ?? "";

// Scoring comes first, and warms both up. The rules were written with some of these pages in view, and nothing records
// which, so F1 guards against a regression and is no estimate for other pages.
const score = overall(pages.map(({ articleBody, bytes }) => scorePage(articleBody, ours(bytes))));
const baselineScore = overall(pages.map(({ articleBody, bytes }) => scorePage(articleBody, baseline(bytes))));
report({
  name: "article text, F1 on pages used in tuning",
  value: score.f1,
  atLeast: 0.955,
  detail:
    `precision ${score.precision.toFixed(3)}, recall ${score.recall.toFixed(3)} on ${pages.length} pages; ` +
    `plain Readability ${baselineScore.f1.toFixed(3)}`,
});

let oursMs = 0;
let baselineMs = 0;
for (let round = 0; round < TIMED_ROUNDS; round++) {
  for (const { bytes } of pages) {
    oursMs += cpuMs(() => ours(bytes));
    baselineMs += cpuMs(() => baseline(bytes));
  }
}
const perPage = (ms: number): string => (ms / TIMED_ROUNDS / pages.length).toFixed(1);
report({
  name: "CPU time against Readability on linkedom",
  value: oursMs / baselineMs,
  atMost: 1.25,
  detail: `${perPage(oursMs)} ms a page against ${perPage(baselineMs)} ms`,
});

function cpuMs(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
