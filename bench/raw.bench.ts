import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "undici";
import { freshBuild, scratchEnv } from "../scripts/scratch.ts";
import { quantile, report } from "./measure.ts";
import { serveBuild } from "./served-build.ts";

const FIRST_TOKEN_MS = 50;
const FIRST_TOKEN = "Vigilant";
const WARM_UP_ROUNDS = 30;
const ROUNDS = 60;

const question = [{ role: "user", content: "What is a use-after-free?" }];

/** About what a coding agent opens with: 25 tools and a long system prompt, 60 KB in all. */
const agentPrompt = {
  system: "Work with care and explain each step. ".repeat(400),
  tools: Array.from({ length: 25 }, (_, number) => ({
    name: `tool_${number}`,
    description: "Does one thing to one file. ".repeat(50),
    input_schema: {
      type: "object",
      properties: Object.fromEntries(
        [..."abcdefgh"].map((name) => [name, { type: "string", description: "An argument" }]),
      ),
    },
  })),
};

const CASES = [
  { name: "passed through", path: "/v1/chat/completions", body: { messages: question } },
  { name: "translated from Responses", path: "/v1/responses", body: { input: question } },
  { name: "translated from Messages", path: "/v1/messages", body: { messages: question, max_tokens: 500 } },
  {
    name: "translated from Messages, 60 KB",
    path: "/v1/messages",
    body: { messages: question, max_tokens: 500, ...agentPrompt },
  },
];

let endsAtOnce = false;
const upstream = createServer((request, response) => {
  if (request.method === "GET") response.writeHead(404).end();
  else request.resume().on("end", () => void answer(response));
});
await once(upstream.listen(0, "127.0.0.1"), "listening");
const upstreamUrl = `http://127.0.0.1:${(upstream.address() as AddressInfo).port}`;
const vigia = await serveBuild(freshBuild(), {
  ...scratchEnv(),
  VIGIA_MODEL_URL: `${upstreamUrl}/v1`,
  VIGIA_MODEL: "m",
});
const direct = new Client(upstreamUrl);
const through = new Client(vigia.url);

try {
  for (const { name, path, body } of CASES) await compare(name, path, body);
  endsAtOnce = true;
  await compare("passed through, the whole reply at once", "/v1/chat/completions", { messages: question });
  endsAtOnce = false;
  vigia.run("users", "set", "operator", "--budget", "100", "--rate", "10000");
  await compare("passed through, with a budget and a rate", "/v1/chat/completions", { messages: question });
} finally {
  await Promise.all([direct.close(), through.close(), vigia.stop()]);
  upstream.close();
}

async function compare(name: string, path: string, fields: object): Promise<void> {
  const body = JSON.stringify({ model: "m", stream: true, ...fields });
  const directMs: number[] = [];
  const throughMs: number[] = [];
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    directMs.push(await firstTokenMs(direct, path, body));
    throughMs.push(await firstTokenMs(through, path, body));
  }
  const baseline = quantile(directMs.slice(WARM_UP_ROUNDS), 0.5);
  const measured = quantile(throughMs.slice(WARM_UP_ROUNDS), 0.5);
  report({
    name: `Time to first token, ${name}`,
    value: measured / baseline,
    detail: `median ${measured.toFixed(1)} ms through vigia, ${baseline.toFixed(1)} ms direct`,
    atMost: 1.1,
  });
}

async function firstTokenMs(client: Client, path: string, body: string): Promise<number> {
  const started = performance.now();
  const reply = await client.request({ method: "POST", path, body, headers: { "x-api-key": vigia.key } });
  let elapsed: number | undefined;
  for await (const chunk of reply.body) if (chunk.includes(FIRST_TOKEN)) elapsed ??= performance.now() - started;
  if (elapsed === undefined) throw new Error(`${path} answered ${reply.statusCode} without a token.`);
  return elapsed;
}

/** Like llama-server, it sends even its headers only with the first token, so none of vigia's work hides in the wait. */
async function answer(response: ServerResponse): Promise<void> {
  const event = (fields: object): string => `data: ${JSON.stringify({ id: "c", ...fields })}\n\n`;
  await sleep(FIRST_TOKEN_MS);
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.write(event({ choices: [{ index: 0, delta: { role: "assistant", content: FIRST_TOKEN } }] }));
  if (!endsAtOnce) await sleep(2);
  response.write(event({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }] }));
  response.end(`${event({ choices: [], usage: { prompt_tokens: 9, completion_tokens: 1 } })}data: [DONE]\n\n`);
}
