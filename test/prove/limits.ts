import assert from "node:assert/strict";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { PUBLIC_ADDRESS, SITE_HOST, sealedFile } from "../support/namespace.ts";
import { call, callTool } from "./client.ts";
import type { Rig } from "./rig.ts";

export async function sharedLimits(rig: Rig): Promise<string[]> {
  return [await darkwebLimit(rig), await pathLimit(rig)];
}

async function darkwebLimit(rig: Rig): Promise<string> {
  const { replicas, users } = await rig.install({ users: 3 });
  await Promise.all(
    users.map(async (user) => {
      const replies = await atOnce(20, (index) =>
        callTool(replicas[index % 2], user, "darkweb_search", { query: `${user.mark} leak ${index}` }),
      );
      assert.equal(replies.filter(({ text }) => text.includes("Error (rate_limited")).length, 15, replies[0].text);
      assert.equal(rig.ahmia.state.queries.filter((query) => query.includes(user.mark)).length, 5);
    }),
  );
  return "3 users sent 20 dark-web searches each at once, to both replicas: the index saw exactly 5 of each user's.";
}

async function pathLimit(rig: Rig): Promise<string> {
  const visits: string[] = [];
  const site = createServer(({ url }, response) => {
    if (url !== "/robots.txt") visits.push(url);
    response.writeHead(200, { "content-type": "text/plain" }).end("A page");
  });
  await once(site.listen(80, PUBLIC_ADDRESS), "listening");
  appendFileSync(sealedFile("hosts"), `${PUBLIC_ADDRESS} ${SITE_HOST}\n`);
  // The page reader is off when offline. These replicas do not sync, and are asked for this site alone.
  const { replicas, users } = await rig.install({ users: 5, env: { VIGIA_OFFLINE: "0" } });
  const replies = await atOnce(100, (index) =>
    call(replicas[index % 2], users[index % 5], "/v1/web/read", { json: { url: `http://${SITE_HOST}/page-${index}` } }),
  ).finally(() => site.close());
  const count = (wanted: number) => replies.filter(({ status }) => status === wanted).length;
  assert.deepEqual([count(200), count(429), visits.length], [40, 60, 40]);
  return "5 users asked both replicas for 100 paths of one host at once: the site saw exactly 40, and 60 got 429.";
}

function atOnce<T>(count: number, work: (index: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => work(index)));
}
