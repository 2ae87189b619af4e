/** Uses an installed command as a new user would. Arguments: the command, and an empty folder. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { SAMPLE_FEEDS, writeFeeds } from "../fakes/cve-feeds.ts";

const [command, folder] = process.argv.slice(2);
const env = {
  PATH: process.env.PATH,
  VIGIA_HOME: join(folder, "home"),
  VIGIA_OFFLINE: "1",
  VIGIA_MODEL_CANDIDATES: "",
};
const run = (...args) =>
  JSON.parse(execFileSync(command, [...args, "--json"], { env, cwd: folder, stdio: "pipe" }).toString());

assert.equal(run("sync", "--from", writeFeeds(SAMPLE_FEEDS, join(folder, "feeds"))).ok, true);
assert.match(run("cve", "CVE-2024-1001").cwes[0].name, /OS Command/);
assert.equal(run("kb", "search", "CWE-79").data[0].external_id, "CWE-79");

const server = spawn(command, ["serve", "--port", "0", "--no-sync", "--json"], {
  env,
  cwd: folder,
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const { url } = JSON.parse(String(await once(server.stdout, "data")));
  const script = /src="(\/assets\/[^"]+\.js)"/.exec(await (await fetch(url)).text());
  assert.equal((await fetch(url + script![1])).status, 200);
} finally {
  server.kill();
}
