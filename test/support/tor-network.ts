import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { vi } from "vitest";
import { parseTorProxy, torUpstream } from "../../src/net/tor.ts";
import { tempDir } from "./temp.ts";

const PROXY = "socks5h://127.0.0.1:9050";
/** From the first key to the first page, both attempts included. */
export const TOR_START_MS = 260_000;

const COMMON = ["TestingTorNetwork 1", "UseDefaultFallbackDirs 0", "PathsNeededToBuildCircuits 0.25", "Log err stderr"];
const CLIENT = ["VanguardsLiteEnabled 0"];
const VOTING = [
  "AuthoritativeDirectory 1",
  "V3AuthoritativeDirectory 1",
  "ContactInfo test",
  "TestingV3AuthInitialVotingInterval 10",
  "TestingV3AuthInitialVoteDelay 2",
  "TestingV3AuthInitialDistDelay 2",
  "V3AuthVotingInterval 20",
  "V3AuthVoteDelay 4",
  "V3AuthDistDelay 4",
  "TestingDirAuthVoteGuard *",
  "TestingDirAuthVoteHSDir *",
];

/**
 * A private Tor network on fixed ports, for use inside `describeSealed`: three authorities, a relay, a client, and an
 * onion service for each loopback port given. It is ready once each service has answered a request for /ready.
 */
export async function startTorNetwork(ports: number[]) {
  const began = Date.now();
  // Most start within a minute. One that has not in two is stuck, and a new one is quicker than waiting for it.
  return startOnce(ports, began + TOR_START_MS / 2).catch(() => startOnce(ports, began + TOR_START_MS));
}

async function startOnce(ports: number[], deadline: number) {
  const folder = tempDir();
  writeFileSync(join(folder, "empty"), "");
  const authorities = await Promise.all([1, 2, 3].map((number) => makeAuthority(folder, number)));
  const services = ports.flatMap((port) => [`HiddenServiceDir onion${port}`, `HiddenServicePort 80 127.0.0.1:${port}`]);
  const nodes = {
    ...Object.fromEntries([1, 2, 3].map((n) => [`r${n}`, [...relay(n), `DirPort 127.0.0.1:700${n}`, ...VOTING]])),
    r4: relay(4),
    // One process is both. A service alone can sit for a minute before it builds the first circuit that it waits for.
    client: [...CLIENT, "SocksPort 127.0.0.1:9050", "SocksTimeout 10", ...services],
  };
  const children = Object.entries(nodes).map(([name, lines]) => {
    writeFileSync(
      join(folder, `${name}.rc`),
      [...COMMON, ...authorities, `DataDirectory ${name}`, ...lines].join("\n"),
    );
    return spawn("tor", ["-f", `${name}.rc`, "--defaults-torrc", "empty", "--quiet"], { cwd: folder, stdio: "ignore" });
  });

  async function published(port: number): Promise<string> {
    const host = readFileSync(join(folder, `onion${port}`, "hostname"), "utf8").trim();
    const site = torUpstream(`http://${host}`, parseTorProxy(PROXY, "proxy"));
    (await site.request("/ready", { signal: AbortSignal.timeout(15_000) })).discard();
    return host;
  }

  const exits = children.map((child) => once(child, "exit"));
  async function close() {
    for (const child of children) child.kill("SIGKILL");
    await Promise.all(exits);
  }

  try {
    // Tor reports that it has bootstrapped well before a service can be reached.
    const timeout = Math.max(1, deadline - Date.now());
    const waiting = ports.map((port) => vi.waitFor(() => published(port), { timeout, interval: 1000 }));
    return { proxy: PROXY, hosts: await Promise.all(waiting), close };
  } catch (error) {
    await close();
    throw error;
  }
}

function relay(number: number): string[] {
  return [
    `Nickname r${number}`,
    "Address 127.0.0.1",
    `ORPort 127.0.0.1:500${number} IPv4Only`,
    "SocksPort 0",
    "ExitRelay 0",
    "AssumeReachable 1",
    "ServerDNSDetectHijacking 0",
  ];
}

/** Makes an authority's keys, and gives the line by which the other nodes know it. */
async function makeAuthority(folder: string, number: number): Promise<string> {
  const name = `r${number}`;
  const keys = `${name}/keys/authority`;
  const [orPort, directory] = [`500${number}`, `127.0.0.1:700${number}`];
  mkdirSync(join(folder, name, "keys"), { recursive: true, mode: 0o700 });
  const script = `echo | tor-gencert --create-identity-key --passphrase-fd 0 -m 12 -a ${directory} \
      -i ${keys}_identity_key -s ${keys}_signing_key -c ${keys}_certificate &&
    tor -f empty --defaults-torrc empty --quiet --list-fingerprint --DataDirectory ${name} \
      --ORPort 127.0.0.1:${orPort} --DisableNetwork 1`;
  await promisify(execFile)("sh", ["-c", script], { cwd: folder });
  const [, identity] = /^fingerprint (\w+)/m.exec(readFileSync(join(folder, `${keys}_certificate`), "utf8"));
  const [, fingerprint] = readFileSync(join(folder, name, "fingerprint"), "utf8")
    .trim()
    .split(" ");
  return `DirAuthority ${name} orport=${orPort} no-v2 v3ident=${identity} ${directory} ${fingerprint}`;
}
