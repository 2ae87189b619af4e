import type { Guards } from "../tools/invoke.ts";
import { type MirrorUrls, mirrorUrls } from "../tools/mirror-urls.ts";
import type { App } from "./app.ts";

const givenByApp = new WeakMap<App, MirrorUrls>();

export function guardsOf(app: App): Guards {
  const given = givenByApp.get(app) ?? mirrorUrls();
  givenByApp.set(app, given);
  return {
    async checkLeaks(outbound, caller) {
      const { leakCheckPart } = await import("./leaks.ts");
      await (await app.use(leakCheckPart))(outbound, caller);
    },
    rates: app.rates,
    mirrorUrls: given,
  };
}
