import { type Allowances, createAllowances } from "../accounts/allowances.ts";
import { createLedger } from "../accounts/ledger.ts";
import type { UsageReport } from "../accounts/usage.ts";
import { usageReport } from "../accounts/usage-report.ts";
import type { Check } from "../core/check.ts";
import { createCatalogue, type EndpointCatalogue } from "../models/catalogue.ts";
import { modelChecks } from "../models/checks.ts";
import { discoverModels } from "../models/discovery.ts";
import type { ModelCatalogue } from "../models/model.ts";
import { discoverVigiaModels } from "../models/model-list.ts";
import { vigiaProvider } from "../models/providers.ts";
import { createRelay, type Relay } from "../models/relay.ts";
import type { App } from "./app.ts";
import { readModelSettings } from "./model-settings.ts";

interface ModelsPart {
  catalogue: EndpointCatalogue;
  relay: Relay;
  allowances: Allowances;
  usage(viewerId: string, query: unknown): Promise<UsageReport>;
  checks(): Promise<Check[]>;
}

export async function modelsPart(app: App): Promise<ModelsPart> {
  const { sources, defaultName } = readModelSettings(app);
  const db = await app.userDb();
  const allowances = createAllowances(db, await app.rates());
  const ledger = createLedger(db, allowances);
  app.onClose(ledger.drain);
  const catalogue = createCatalogue(() => discoverModels(sources), defaultName, ledger);
  return {
    catalogue,
    relay: createRelay(catalogue.ready, ledger),
    allowances,
    usage: (viewerId, query) => usageReport(db, viewerId, query),
    checks: () => modelChecks(catalogue),
  };
}

/** The models of a team's server, through its raw routes. That server keeps the ledger and applies the budgets. */
export async function remoteCatalogue(app: App, url: string, key: string): Promise<ModelCatalogue> {
  const provider = vigiaProvider(url, key, app.network);
  return createCatalogue(() => discoverVigiaModels(provider), app.settings.variable("VIGIA_MODEL"), null);
}
