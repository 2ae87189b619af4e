import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

const BLOCK = 1000;
/** Above 10080, the last of the ports that `fetch` refuses. */
const first = 11_000 + (Number(process.env.VITEST_POOL_ID ?? 0) % 20) * BLOCK;
let offset = randomInt(BLOCK);

/**
 * A port for a server that binds it later, or again after a restart. A port from `listen(0)` may be given out again
 * meanwhile, so these lie below the system's range, and each test worker has a block of its own.
 */
export async function reservedPort(): Promise<number> {
  for (let tries = 0; tries < BLOCK; tries++) {
    const port = first + (offset++ % BLOCK);
    const probe = createServer().listen(port, "127.0.0.1");
    if (!(await once(probe, "listening").catch(() => false))) continue;
    await once(probe.close(), "close");
    return port;
  }
  throw new Error(`No port is free from ${first} on.`);
}
