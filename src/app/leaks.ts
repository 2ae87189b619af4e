import { existsSync } from "node:fs";
import { lazy } from "../core/lazy.ts";
import type { Guards } from "../tools/invoke.ts";
import type { App } from "./app.ts";

/** Holds what leaves the machine against the caller's stored files. */
export async function leakCheckPart(app: App): Promise<Guards["checkLeaks"]> {
  const check = lazy(async () => {
    const [{ filesPart }, { leakCheck }] = await Promise.all([import("./files.ts"), import("../tools/leak-check.ts")]);
    const { files } = await app.use(filesPart);
    return leakCheck((caller) => files.guarded(caller));
  });
  const hasSharedStore = ["VIGIA_DATABASE_URL", "VIGIA_S3_URL"].some((name) => app.settings.variable(name));

  return async (outbound, caller) => {
    // The first upload makes this folder. Until then a command need not load the files' code or open the database.
    if (hasSharedStore || existsSync(app.path("files"))) await (await check())(outbound, caller);
  };
}
