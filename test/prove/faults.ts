import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { rmSync, statfsSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startPostgres } from "../support/postgres.ts";
import { until } from "../support/until.ts";
import { call } from "./client.ts";
import { Crowd } from "./crowd.ts";
import { cveId, editionOf } from "./feeds.ts";
import type { Installation, Rig } from "./rig.ts";

const PACE = { pauseMs: 300, uploadShare: 0.05 };
const DISK_MB = 192;
/** Roughly, in CVEs, so that the kills are spread over the length of a sync. */
const SYNCED_PER_MS = 10;

export async function kills(rig: Rig): Promise<string[]> {
  const rounds = rig.isQuick ? 3 : 50;
  const installation = await rig.install({ users: 10 });
  const { replicas, users } = installation;
  const crowd = new Crowd(installation);
  let syncsKilled = 0;
  await crowd.during({ ...PACE, excuses: ["connection"] }, async () => {
    await crowd.progress();
    for (let round = 0; round < rounds; round++) {
      const replica = replicas[round % replicas.length];
      if (round % replicas.length === 0) rig.feeds.publish();
      // Timed from the sync's first write, because a slow machine would otherwise only ever kill its start-up.
      const mirrors = watch(join(replica.env.VIGIA_HOME, "mirrors"));
      const writing = new Promise((resolve) =>
        mirrors.on("change", (event, name) => event === "change" && name === "cve.db-wal" && resolve(name)),
      );
      const sync = replica.syncCves();
      await Promise.race([writing, sync.finished]).finally(() => mirrors.close());
      await sleep(randomInt(rig.feeds.size / SYNCED_PER_MS));
      sync.child.kill("SIGKILL");
      await Promise.all([replica.kill(), sync.finished]);
      syncsKilled += Number(sync.child.signalCode === "SIGKILL");
      await replica.start();
    }
  });
  for (const replica of replicas) {
    await replica.syncCves().finished;
    for (let number = rig.feeds.size - 1; number >= 0; number -= rig.feeds.size / 50) {
      assert.equal(editionOf((await call(replica, users[0], `/v1/cve/${cveId(number)}`)).body), rig.feeds.edition);
    }
  }
  assert(rig.isQuick || (syncsKilled > 0 && crowd.excused > 0), "The kills interrupted nothing");
  return [
    `${rounds} kills of a replica, ${syncsKilled} of them with its sync; ${crowd.excused} actions lost their connection.`,
    await afterwards(crowd),
  ];
}

export async function databaseRestart(rig: Rig): Promise<string[]> {
  const installation = await rig.install({ users: 10 });
  const crowd = new Crowd(installation);
  const modes = rig.isQuick ? (["immediate"] as const) : (["fast", "immediate", "immediate"] as const);
  await crowd.during({ ...PACE, excuses: ["503"] }, async () => {
    for (const mode of modes) {
      await crowd.progress();
      await rig.postgres.stop(mode);
      await refusals(crowd).finally(rig.postgres.start);
      await Promise.all(installation.replicas.map((replica) => replica.ready()));
    }
  });
  return [
    `PostgreSQL stopped (${modes.join(", ")}) and started; ${crowd.excused} actions got 503.`,
    await afterwards(crowd),
  ];
}

/** For one server, the disk holds everything. For a replica it holds the mirrors and arriving uploads. */
export async function fullDisk(rig: Rig): Promise<string[]> {
  const figures: string[] = [];
  const newDisk = () => smallDisk(rig.newFolder());
  for (const alone of rig.isQuick ? [true] : [true, false]) {
    const installation = await rig.install({ users: 10, alone, newHome: newDisk });
    const home = installation.replicas[0].env.VIGIA_HOME;
    figures.push(...(await whileFull(alone ? "SQLite" : "A replica", home, installation)));
  }
  if (rig.isQuick) return figures;

  const disk = newDisk();
  const postgres = await startPostgres(disk);
  const installation = await rig.install({ users: 10, env: { VIGIA_DATABASE_URL: await postgres.newDatabase() } });
  return [...figures, ...(await whileFull("PostgreSQL", disk, installation).finally(postgres.stop))];
}

async function whileFull(what: string, disk: string, installation: Installation): Promise<string[]> {
  const crowd = new Crowd(installation);
  // On a replica, uploads are all that can fail.
  await crowd.during({ ...PACE, uploadShare: 0.2, excuses: ["503"] }, async () => {
    await crowd.progress();
    // Again and again, because files that end make room.
    let fillers = 0;
    const filling = setInterval(() => fill(disk, `filler-${fillers++}`), 20);
    await refusals(crowd).finally(() => clearInterval(filling));
    while (fillers > 0) rmSync(join(disk, `filler-${--fillers}`), { force: true });
  });
  return [`${what} on a full disk: ${crowd.excused} actions got 503.`, await afterwards(crowd)];
}

function smallDisk(folder: string): string {
  execFileSync("mount", ["-t", "tmpfs", "-o", `size=${DISK_MB}m`, "proof", folder]);
  return folder;
}

function fill(folder: string, name: string): void {
  const { bavail, bsize } = statfsSync(folder);
  try {
    if (bavail > 0) writeFileSync(join(folder, name), Buffer.alloc(bavail * bsize));
  } catch (error) {
    if (error.code !== "ENOSPC") throw error;
  }
}

function refusals(crowd: Crowd): Promise<unknown> {
  const goal = crowd.excused + 15;
  return until("15 more actions have failed", async () => crowd.excused >= goal);
}

/** With nothing done to help it, the service works again without a fault, and has lost nothing. */
async function afterwards(crowd: Crowd): Promise<string> {
  await crowd.during(PACE, () => crowd.progress());
  return crowd.verify();
}
