import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { oncePerRun } from "./build.ts";
import { freePort, listen } from "./http.ts";
import { sharedPath } from "./needs.ts";

/** For `describeWith`. The script writes an untrained model of 300 KB, which tests the protocol and knows nothing. */
export const LLAMA_NEEDS = { shared: "tools/tiny-gguf.mjs", programs: ["llama-server"] };

const environment = (url: string) => ({ VIGIA_MODEL_URL: url, VIGIA_MODEL: "tiny" });

/** A real llama-server. Its model answers "OK", and adds a tool call when one is required. One token is one byte. */
export async function startLlama(contextTokens = 32_768) {
  const folder = await oncePerRun("tiny-model", async (path) => {
    await promisify(execFile)(process.execPath, [sharedPath(LLAMA_NEEDS.shared), join(path, "tiny.gguf")]);
  });
  const port = await freePort();
  const flags = `--alias tiny --host 127.0.0.1 --port ${port} --offline --no-ui --jinja -c ${contextTokens} -np 1 -t 1 --cache-ram 0`;
  const child = spawn("llama-server", ["-m", join(folder, "tiny.gguf"), ...flags.split(" ")], { stdio: "ignore" });
  const exited = once(child, "exit");
  while (!(await fetch(`http://127.0.0.1:${port}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null) throw new Error(`llama-server ended with status ${child.exitCode}.`);
    await sleep(50);
  }

  const url = `http://127.0.0.1:${port}/v1`;
  const proxies: { close(): Promise<void> }[] = [];

  /** A proxy in front of the server. `bodies` holds what it was sent, and `edit` changes what it sends on. */
  async function proxy(edit = (body) => body) {
    const bodies: any[] = [];
    const server = await listen(async (incoming, outgoing) => {
      const body = incoming.method === "POST" ? await json(incoming) : undefined;
      if (body) bodies.push(body);
      httpRequest({ host: "127.0.0.1", port, path: incoming.url, method: incoming.method, agent: false }, (reply) => {
        reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
      })
        .on("error", () => outgoing.destroy())
        .end(body && JSON.stringify(edit(body)));
    });
    proxies.push(server);
    return { url: `${server.url}/v1`, env: environment(`${server.url}/v1`), bodies };
  }

  return {
    url,
    env: environment(url),
    proxy,
    /** A proxy that makes the first step of each turn call that tool, if it is offered, with these arguments. */
    forcing: (name: string, args: object) => proxy((body) => forced(body, name, args)),
    async close() {
      await Promise.all(proxies.map((server) => server.close()));
      child.kill("SIGKILL");
      await exited;
    },
  };
}

function forced(body, name: string, args: object) {
  const tool = body.tools?.find((offered) => offered.function.name === name);
  if (!tool || body.messages.at(-1).role !== "user") return body;
  const properties = Object.fromEntries(Object.entries(args).map(([key, value]) => [key, { const: value }]));
  const parameters = { type: "object", properties, required: Object.keys(args), additionalProperties: false };
  return { ...body, tools: [{ ...tool, function: { ...tool.function, parameters } }], tool_choice: "required" };
}
