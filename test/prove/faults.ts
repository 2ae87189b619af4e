import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../support/until.ts";
import { call } from "./client.ts";
import { Crowd } from "./crowd.ts";
import { cveId, editionOf } from "./feeds.ts";
import type { Rig } from "./rig.ts";

const PACE = { pauseMs: 300, uploadShare: 0.05 };
const DISK_MB = 96;

export async function kills(rig: Rig): Promise<string[]> {
  const rounds = rig.isQuick ? 3 : 50;
  const installation = await rig.install({ users: 10 });
  const { replicas, users } = installation;
  const crowd = new Crowd(installation);
  let syncsKilled = 0;
  await crowd.during({ ...PACE, excuses: ["connection"] }, async () => {
    await progress(crowd);
    for (let round = 0; round < rounds; round++) {
      const replica = replicas[round % replicas.length];
      if (round % 5 === 0) rig.feeds.publish();
      const sync = replica.syncCves();
      await sleep(randomInt(300, 1500));
      syncsKilled += Number(sync.child.kill("SIGKILL"));
      await Promise.all([replica.kill(), sync.finished]);
      await replica.start();
    }
  });
  for (const replica of replicas) {
    await replica.syncCves().finished;
    for (const number of [0, rig.feeds.size - 1]) {
      assert.equal(editionOf((await call(replica, users[0], `/v1/cve/${cveId(number)}`)).body), rig.feeds.edition);
    }
  }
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
      await progress(crowd);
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
  for (const alone of rig.isQuick ? [true] : [true, false]) {
    const installation = await rig.install({ users: 10, alone, newHome: () => smallDisk(rig.newFolder()) });
    const home = installation.replicas[0].env.VIGIA_HOME;
    const crowd = new Crowd(installation);
    await crowd.during({ ...PACE, excuses: ["503"] }, async () => {
      await progress(crowd);
      // Again and again, because files that end make room.
      let fillers = 0;
      const filling = setInterval(() => fill(home, `filler-${fillers++}`), 20);
      await refusals(crowd).finally(() => clearInterval(filling));
      while (fillers > 0) rmSync(join(home, `filler-${--fillers}`), { force: true });
    });
    figures.push(
      `${alone ? "SQLite" : "A replica"} on a full disk: ${crowd.excused} actions got 503.`,
      await afterwards(crowd),
    );
  }
  return figures;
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

function progress(crowd: Crowd): Promise<unknown> {
  const goal = crowd.done + 50;
  return until("50 more actions have succeeded", async () => crowd.done >= goal);
}

function refusals(crowd: Crowd): Promise<unknown> {
  const goal = crowd.excused + 15;
  return until("15 more actions have failed", async () => crowd.excused >= goal);
}

/** With nothing done to help it, the service works again without a fault, and has lost nothing. */
async function afterwards(crowd: Crowd): Promise<string> {
  await crowd.during(PACE, () => progress(crowd));
  return crowd.verify();
}
