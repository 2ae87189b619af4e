import type { ModelSources } from "../models/discovery.ts";
import { type ModelSettings, ModelsTable } from "../models/settings.ts";
import { modelSources } from "../models/sources.ts";
import type { App } from "./app.ts";

export function readModelSettings(app: App): { sources: ModelSources; defaultName: string | undefined } {
  const { variable, section, env, offline, configPath } = app.settings;
  const table = section("models", ModelsTable);
  const settings: ModelSettings = {
    ...table,
    // Read from `env`, because here an empty value means something: look nowhere.
    candidates: env.VIGIA_MODEL_CANDIDATES?.split(/[\s,]+/).filter(Boolean) ?? table.candidates,
    environment: {
      model: variable("VIGIA_MODEL"),
      url: variable("VIGIA_MODEL_URL"),
      api: variable("VIGIA_MODEL_API"),
      key: variable("VIGIA_MODEL_KEY"),
    },
    keyIn: variable,
    offline,
    configPath,
  };
  return { sources: modelSources(settings, app.network), defaultName: settings.environment.model ?? table.default };
}
