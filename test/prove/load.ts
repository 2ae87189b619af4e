import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { call } from "./client.ts";
import { Crowd } from "./crowd.ts";
import { cveId, editionOf } from "./feeds.ts";
import type { Rig } from "./rig.ts";

const PUBLISH_EVERY_S = 30;
const MAX_GROWTH = 1.15;

export async function load(rig: Rig): Promise<string[]> {
  const { users, seconds, pauseMs } = rig.isQuick
    ? { users: 20, seconds: 6, pauseMs: 1000 }
    : { users: 200, seconds: 600, pauseMs: 4000 };
  // The quick form would be over before a server's own sync, or on a slow machine collide with it, so it starts its own.
  const installation = await rig.install({ users, syncs: !rig.isQuick });
  const { replicas } = installation;
  const editions = replicas.map(() => new Set<number>());
  const memory = replicas.map((): number[] => []);

  async function observe() {
    for (const [index, replica] of replicas.entries()) {
      memory[index].push(replica.memoryMb("VmRSS"));
      editions[index].add(editionOf((await call(replica, installation.users[0], `/v1/cve/${cveId(0)}`)).body));
    }
  }

  const crowd = new Crowd(installation);
  await crowd.during({ pauseMs, uploadShare: 0.02 }, async () => {
    await observe();
    const endAt = Date.now() + seconds * 1000;
    for (let second = 0; Date.now() < endAt; second++) {
      if (second % PUBLISH_EVERY_S === 0) rig.feeds.publish();
      if (second === 0 && rig.isQuick) await Promise.all(replicas.map((replica) => replica.syncCves().finished));
      await sleep(1000);
      await observe();
    }
    await crowd.progress(1);
  });

  const syncs = editions.map(({ size }) => size - 1);
  const fifths = memory.map((samples) => [0, 1, 2, 3, 4].map((fifth) => percentile(fifthOf(samples, fifth), 0.5)));
  const figures = [
    `${users} users on 2 replicas for ${seconds} s: ${crowd.done} actions and no error, through ${syncs.join(" and ")} syncs of ${rig.feeds.size} CVEs.`,
    ...[...crowd.times].map(
      ([kind, times]) =>
        `${kind}: ${times.length}, median ${percentile(times, 0.5)} ms, p99 ${percentile(times, 0.99)} ms`,
    ),
    ...fifths.map((medians) => `Median memory in each fifth of the run: ${medians.join(", ")} MB.`),
    await crowd.verify(),
  ];
  assert(Math.min(...syncs) > 0, "A replica finished no sync");
  // The first fifth is warm-up, and the quick form is nothing else.
  assert(
    rig.isQuick || fifths.every((medians) => medians[4] <= medians[1] * MAX_GROWTH),
    `Memory grew.\n${figures.join("\n")}`,
  );
  return figures;
}

function fifthOf(samples: number[], fifth: number): number[] {
  return samples.slice(Math.floor((samples.length * fifth) / 5), Math.ceil((samples.length * (fifth + 1)) / 5));
}

function percentile(values: number[], share: number): number {
  return Math.round(values.toSorted((a, b) => a - b)[Math.floor(values.length * share)]);
}
