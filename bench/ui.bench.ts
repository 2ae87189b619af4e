/** The script that a first visit loads, and what streaming an answer costs the page after 200 turns. */
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { freshBuild, scratchEnv } from "../scripts/scratch.ts";
import { launchChromium, signInLink } from "./chromium.ts";
import { quantile, report } from "./measure.ts";
import { serveBuild } from "./served-build.ts";

const TURNS = 200;
const ROUNDS = 3;
const WORD_EVERY_MS = 15;
const ANSWER = [
  "## Summary\n\nCVE-2024-1001 is **critical**, and the upgrade is small. Test it on one host before the rest.",
  "| Product | Range | Fixed in |\n|---|---|---|\n| gateway | `< 2.4.1` | 2.4.1 |\n| desk | `< 9.6` | 9.6 |",
  "1. Find each exposed host.\n2. Upgrade, *then* rotate its keys.\n3. Search the logs.",
  "```sh\nvigia cve search --vendor acme --kev\n```",
  "Until then, keep the management port away from the internet, and watch for new accounts. ".repeat(6),
].join("\n\n");

let wordEveryMs = 0;
const model = createServer((request, response) => {
  if (request.method === "GET") response.end(JSON.stringify({ data: [{ id: "bench", max_model_len: 16_384 }] }));
  else request.resume().on("end", () => void streamAnswer(response));
});
await once(model.listen(0, "127.0.0.1"), "listening");
const modelUrl = `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`;
const server = await serveBuild(freshBuild(), { ...scratchEnv(), VIGIA_MODEL_URL: modelUrl, VIGIA_MODEL: "bench" });
const browser = await launchChromium();

try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en-US" });
  await measureFirstLoad(page);
  await measureStreaming(page);
} finally {
  await browser.close();
  await server.stop();
  model.close();
}

async function measureFirstLoad(page: Page): Promise<void> {
  const sizes: Promise<number>[] = [];
  page.on("response", (response) => {
    if (response.url().endsWith(".js")) sizes.push(response.body().then((body) => gzipSync(body).length / 1000));
  });
  const loadedKb = async (): Promise<number> => (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
  await page.goto(signInLink(server), { waitUntil: "networkidle" });
  const first = await loadedKb();
  await ask(page);
  const detail = `${Math.round(await loadedKb())} kB once an answer has been shown`;
  report({ name: "first load, kB of gzipped script", value: first, detail, atMost: 250 });
  page.removeAllListeners("response");
}

async function measureStreaming(page: Page): Promise<void> {
  const long = await conversationOf(TURNS);
  const short: Cost[] = [];
  const after200: Cost[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    short.push(await streamInto(page, await conversationOf(1)));
    after200.push(await streamInto(page, long));
  }
  for (const [name, key] of [
    ["main-thread CPU time", "cpuMs"],
    ["mean time between frames", "frameMs"],
  ] as const) {
    const median = (costs: Cost[]): number =>
      quantile(
        costs.map((cost) => cost[key]),
        0.5,
      );
    report({
      name: `${name} while streaming, ${TURNS} turns to 1`,
      value: median(after200) / median(short),
      detail: `${median(after200).toFixed(1)} ms against ${median(short).toFixed(1)} ms`,
      atMost: 1.5,
    });
  }
}

interface Cost {
  cpuMs: number;
  frameMs: number;
}

async function streamInto(page: Page, conversationId: string): Promise<Cost> {
  await page.goto(`${server.url}/c/${conversationId}`, { waitUntil: "networkidle" });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuMs = async (): Promise<number> => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
  wordEveryMs = WORD_EVERY_MS;
  await page.locator("textarea").fill("And now?");
  const before = await cpuMs();
  await page.keyboard.press("Enter");
  const frames = await page.evaluate<number[]>(`(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const isRunning = () => document.querySelector(".thread-foot .stop") !== null;
    const gaps = [];
    while (!isRunning()) await frame();
    for (let last = await frame(); isRunning(); ) {
      const now = await frame();
      gaps.push(now - last);
      last = now;
    }
    return gaps;
  })()`);
  const cost = { cpuMs: (await cpuMs()) - before, frameMs: frames.reduce((sum, gap) => sum + gap, 0) / frames.length };
  wordEveryMs = 0;
  await devtools.detach();
  return cost;
}

async function ask(page: Page): Promise<void> {
  await page.locator("textarea").fill("What now?");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Regenerate" }).waitFor();
}

async function conversationOf(turns: number): Promise<string> {
  const { id } = await post("/chat/conversations", {});
  for (let turn = 1; turn <= turns; turn++)
    await post(`/chat/conversations/${id}/messages`, { text: `Question ${turn}` });
  return id;
}

async function post(path: string, body: object): Promise<{ id: string }> {
  const headers = { "x-api-key": server.key, "content-type": "application/json" };
  const response = await fetch(server.url + path, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as { id: string };
}

async function streamAnswer(response: ServerResponse): Promise<void> {
  const write = (choice: object): boolean =>
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const content of wordEveryMs > 0 ? ANSWER.split(/(?<=\s)/) : [ANSWER]) {
    write({ delta: { content } });
    await sleep(wordEveryMs);
  }
  write({ delta: {}, finish_reason: "stop" });
  response.end("data: [DONE]\n\n");
}
