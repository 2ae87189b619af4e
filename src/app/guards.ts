import type { Guards } from "../tools/invoke.ts";
import type { App } from "./app.ts";

export function guardsOf(app: App): Guards {
  return {
    async checkLeaks(outbound, caller) {
      const { leakCheckPart } = await import("./leaks.ts");
      await (await app.use(leakCheckPart))(outbound, caller);
    },
    rates: app.rates,
  };
}
