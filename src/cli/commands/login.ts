import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { serverAddress } from "../../accounts/login/address.ts";
import { saveLogin } from "../../app/remote.ts";
import { isLoopback } from "../../core/loopback.ts";
import { invalidInput } from "../../core/problem.ts";
import { decodeUnicode } from "../../core/unicode-text.ts";
import type { Cli } from "../cli.ts";
import { identify } from "../identity.ts";
import { messages } from "../messages.ts";
import { remoteClient } from "../remote.ts";

export default function login(command: Command, cli: Cli): void {
  command
    .argument("[url]", "the server's address; default: VIGIA_URL")
    .option("--key <key>", "other users can see a command line: prefer the prompt, a pipe or VIGIA_API_KEY")
    .action(async (typed: string | undefined, options: { key?: string }) => {
      const { variable } = cli.app.settings;
      const usual = variable("VIGIA_URL");
      const address = typed ?? usual;
      if (address === undefined) throw invalidInput(messages.address_missing());
      const site = cli.app.network.configured(serverAddress(address), messages.the_address());
      const { protocol, hostname, origin } = new URL(site.url);
      if (protocol === "http:" && !isLoopback(hostname))
        cli.warn("This address is not https, so the key travels in the clear.");
      // Beside VIGIA_URL, the variable holds that server's key, which no other may be sent.
      const isElsewhere = usual !== undefined && origin !== URL.parse(serverAddress(usual))?.origin;
      const key = (options.key ?? (isElsewhere ? undefined : variable("VIGIA_API_KEY")) ?? (await readKey())).trim();
      if (!/^[!-~]+$/.test(key)) throw invalidInput(messages.malformed_key());

      const identity = await identify(remoteClient({ site, key }, cli.signal()));
      saveLogin(cli.app, { url: site.url, key });
      if (isElsewhere) cli.warn("VIGIA_URL is set, and wins over this login.");
      cli.report(
        identity,
        ({ user, server }) => `Logged in to ${server} as ${user}. To use local data again: vigia logout`,
      );
    });
}

async function readKey(): Promise<string> {
  if (!process.stdin.isTTY) return decodeUnicode(await buffer(process.stdin));
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const readline = createInterface({ input: process.stdin, output: unseen, terminal: true });
  const left = new AbortController();
  readline.on("close", () => left.abort());
  process.stderr.write("Key (not shown): ");
  try {
    return await readline.question("", { signal: left.signal });
  } finally {
    readline.close();
    process.stderr.write("\n");
  }
}
