/** The tools that MCP, chat and the agent offer, with their arguments, and what they give. */
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { fakeAhmia, onionHost } from "../fakes/ahmia.ts";
import { always, calls, says, scripted } from "../fakes/scripted-model.ts";
import { fakeSearxng } from "../fakes/searxng.ts";
import { zip } from "../samples/archives.ts";
import { elf } from "../samples/executables.ts";
import { upload } from "../support/files.ts";
import { type Fact, type Facts, fact, group } from "./facts.ts";
import { REQUIREMENTS, writeAllFeeds } from "./feeds.ts";
import { forTest, install } from "./installation.ts";
import { seen, takes } from "./shapes.ts";

export async function tools(): Promise<Facts> {
  const model = await forTest(scripted(always(says("Done."))));
  const searxng = await forTest(fakeSearxng([{ url: "https://acme.example/a", title: "A notice", content: "Patch." }]));
  const ahmia = await forTest(fakeAhmia([{ url: `http://${onionHost(1)}/`, snippet: "A notice." }]));
  const vigia = await install({
    ...model.env,
    VIGIA_SEARXNG_URL: searxng.url,
    VIGIA_DARKWEB_ENGINES: "ahmia",
    VIGIA_AHMIA_URL: ahmia.url,
  });
  await vigia.run(`sync --from ${await writeAllFeeds()}`);
  const server = await vigia.serve();
  const facts: Facts = {};

  const { program, env, cwd } = vigia;
  const stdio = () => new StdioClientTransport({ command: process.execPath, args: [program, "mcp"], env, cwd });
  const requestInit = { headers: { authorization: `Bearer ${server.key}` } };
  const http = () => new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), { requestInit });
  for (const [name, transport] of Object.entries({ stdio, HTTP: http })) {
    facts[`MCP over ${name}`] = await mcp(transport());
    facts[`MCP 2026-07-28 over ${name}`] = await mcp(transport(), { mode: { pin: "2026-07-28" } });
  }

  const offered = () =>
    group(
      Object.fromEntries(
        model.requests.at(-1)!.body.tools.map(({ function: { name, parameters } }) => [name, takes(parameters)]),
      ),
    );
  for (const mode of ["plan", "ask", "auto-edit"]) {
    await vigia.run(`-p Hello --mode ${mode}`);
    facts[`the agent, in the mode ${mode}`] = offered();
  }

  const binary = (await upload(server, "tool", elf())).id;
  const archive = (await upload(server, "a.zip", zip({ "a.txt": "The word is marmalade." }))).id;
  const lockfile = (await upload(server, "requirements.txt", REQUIREMENTS)).id;
  const everything = { text: "Use the dark web.", web: true, cve: true, file_ids: [binary, archive, lockfile] };
  const messages = {
    "no switch": {},
    web: { web: true },
    cve: { cve: true },
    "a file": { file_ids: [archive] },
    "all of them and the dark web": everything,
  };
  for (const [name, message] of Object.entries(messages)) {
    await server.chat({ text: "Hello.", ...message });
    facts[`chat, with ${name}`] = offered();
  }

  const inputs = {
    web_search: { query: "notice" },
    darkweb_search: { query: "notice" },
    cve_lookup: { id: "CVE-2024-1001" },
    cve_search: { query: "injection" },
    advisory_lookup: { ecosystem: "PyPI", name: "demo", version: "1.0" },
    dependency_audit: { file_id: lockfile },
    kb_search: { query: "password" },
    kb_read: { id: "T1059.001" },
    file_list: {},
    file_read: { file_id: archive },
    file_search: { file_id: archive, query: "marmalade" },
    archive_list: { file_id: archive },
    binary_info: { file_id: binary },
    disassemble: { file_id: binary },
  };
  const evidence: Facts = {};
  for (const [name, input] of Object.entries(inputs)) {
    model.script(calls(name, input), says("Done."));
    const { body, conversation } = await server.chat(everything);
    const { output, error } = (await server.api(`${conversation}/evidence/${body.tool_calls[0].id}`)).body;
    evidence[name] = error ? fact(error.message) : seen(output);
  }
  return { ...facts, "the output in chat's evidence": group(evidence) };
}

async function mcp(transport, versionNegotiation?): Promise<Fact> {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation });
  await client.connect(transport);
  try {
    const listing = (await client.listTools()).tools.map(({ name, inputSchema, annotations }) => [
      name,
      fact(annotations?.readOnlyHint ? "read-only" : "", { arguments: takes(inputSchema) }),
    ]);
    const lookUp = async (id: string) => {
      const { content, isError = false } = await client.callTool({ name: "cve_lookup", arguments: { id } });
      const marker = content[0].text.split("\n")[0].replace(/[0-9a-f]{32}/, "ID");
      return fact(`${isError ? "an error" : "a result"} in ${marker}`, { content: seen(content) });
    };
    return fact(client.getServerVersion()?.name, {
      tools: group(Object.fromEntries(listing)),
      "a call": await lookUp("CVE-2024-1001"),
      "a bad call": await lookUp("nonsense"),
    });
  } finally {
    await client.close();
  }
}
