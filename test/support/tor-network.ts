import { execFile, spawn } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, vi } from "vitest";
import { parseTorProxy, torUpstream } from "../../src/net/tor.ts";
import { tempDir } from "./temp.ts";

const PROXY = "socks5h://127.0.0.1:9050";
const DIRECTORY = "127.0.0.1:7001";
/** The first is the authority. A circuit to a service has four hops, and no relay may be on it twice. */
const RELAYS = [1, 2, 3, 4, 5];
/** From the first key to the first page: about ten times what it usually takes. */
export const TOR_START_MS = 240_000;

const COMMON = ["TestingTorNetwork 1", "UseDefaultFallbackDirs 0", "GeoIPFile empty", "GeoIPv6File empty"];
/** It asks the authority itself, because a relay may not have caught up yet. */
const CLIENT = ["FetchDirInfoEarly 1", "VanguardsLiteEnabled 0", "SocksPort 127.0.0.1:9050", "SocksTimeout 10"];
const AUTHORITY = [
  `DirPort ${DIRECTORY}`,
  "AuthoritativeDirectory 1",
  "V3AuthoritativeDirectory 1",
  "ContactInfo test",
  "TestingV3AuthInitialVotingInterval 5",
  "TestingV3AuthInitialVoteDelay 2",
  "TestingV3AuthInitialDistDelay 2",
  "V3AuthVotingInterval 10",
  "V3AuthVoteDelay 2",
  "V3AuthDistDelay 2",
  "TestingDirAuthVoteGuard *",
  "TestingDirAuthVoteHSDir *",
];

/**
 * A private Tor network on fixed ports, for use inside `describeSealed`: an authority, four more relays, a client, and
 * an onion service for each loopback port given. It is ready once each service has answered a request for /ready.
 *
 * A Tor that tries something too early backs off for ever longer, so each starts only when what it needs is there.
 */
export async function startTorNetwork(ports: number[]) {
  const deadline = Date.now() + TOR_START_MS;
  const folder = tempDir();
  const read = (...path: string[]) => readFileSync(join(folder, ...path), "utf8");
  writeFileSync(join(folder, "empty"), "");
  const authority = await makeAuthority(folder);
  const stops: (() => Promise<unknown>)[] = [];
  const close = async () => void (await Promise.all(stops.map((stop) => stop())));

  function start(name: string, lines: string[]): void {
    const settings = [...COMMON, authority, `DataDirectory ${name}`, `Log notice file ${name}.log`, ...lines];
    writeFileSync(join(folder, `${name}.rc`), settings.join("\n"));
    const child = spawn("tor", ["-f", `${name}.rc`, "--defaults-torrc", "empty"], { cwd: folder, stdio: "ignore" });
    const exit = once(child, "exit");
    stops.push(() => {
      // A relay has been seen to hang on SIGTERM.
      child.kill("SIGKILL");
      return exit;
    });
  }

  async function until<T>(node: string, isReady: () => T): Promise<T> {
    try {
      return await vi.waitFor(isReady, { timeout: Math.max(1, deadline - Date.now()), interval: 250 });
    } catch (cause) {
      await close();
      throw new Error(`Tor did not start. The end of ${node}'s log:\n${read(`${node}.log`).slice(-3000)}`, { cause });
    }
  }

  start("r1", [...relay(1), ...AUTHORITY]);
  await until("r1", () => expect(read("r1.log")).toContain("Bootstrapped"));
  for (const number of RELAYS.slice(1)) start(`r${number}`, relay(number));
  await until("r1", () =>
    expect(read("r1", "cached-microdesc-consensus").match(/^s .*HSDir.*Running/gm)).toHaveLength(RELAYS.length),
  );
  const services = ports.flatMap((port) => [`HiddenServiceDir onion${port}`, `HiddenServicePort 80 127.0.0.1:${port}`]);
  // One process is both, so that client and services always agree on where a descriptor is kept.
  start("client", [...CLIENT, ...services]);

  async function published(port: number): Promise<string> {
    const host = read(`onion${port}`, "hostname").trim();
    const site = torUpstream(`http://${host}`, parseTorProxy(PROXY, "proxy"));
    (await site.request("/ready", { signal: AbortSignal.timeout(15_000) })).discard();
    return host;
  }
  // Tor reports that it has bootstrapped well before a service can be reached.
  const hosts = await Promise.all(ports.map((port) => until("client", () => published(port))));
  return { proxy: PROXY, hosts, close };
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

/** Makes the authority's keys, and gives the line by which the other nodes know it. */
async function makeAuthority(folder: string): Promise<string> {
  const keys = "r1/keys/authority";
  mkdirSync(join(folder, "r1", "keys"), { recursive: true, mode: 0o700 });
  // tor-gencert would make a key of 3,072 bits, which takes it many seconds.
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  for (const key of ["identity", "signing"]) {
    writeFileSync(join(folder, `${keys}_${key}_key`), privateKey.export({ type: "pkcs1", format: "pem" }));
  }
  const script = `echo | tor-gencert --reuse --passphrase-fd 0 -m 12 -a ${DIRECTORY} \
      -i ${keys}_identity_key -s ${keys}_signing_key -c ${keys}_certificate &&
    tor -f empty --defaults-torrc empty --quiet --list-fingerprint --DataDirectory r1 \
      --ORPort 127.0.0.1:5001 --DisableNetwork 1`;
  await promisify(execFile)("sh", ["-c", script], { cwd: folder });
  const [, identity] = /^fingerprint (\w+)/m.exec(readFileSync(join(folder, `${keys}_certificate`), "utf8"));
  const [, fingerprint] = readFileSync(join(folder, "r1", "fingerprint"), "utf8")
    .trim()
    .split(" ");
  return `DirAuthority r1 orport=5001 no-v2 v3ident=${identity} ${DIRECTORY} ${fingerprint}`;
}
