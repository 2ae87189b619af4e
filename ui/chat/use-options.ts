import type { UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import type { Turn } from "../../src/chat/protocol.ts";
import type { ModelInfo } from "../../src/models/model.ts";
import { useGet } from "../api/cache.ts";
import { preference, setPreference } from "../kit/stored.ts";

export interface Options {
  web: boolean;
  cve: boolean;
  /** Undefined until the list of models has come, and when it is empty. */
  model: string | undefined;
}

export function useModels(): UseQueryResult<{ data: ModelInfo[] }> {
  return useGet("/v1/models");
}

/** The model and switches for the next turn: as in the last one, or in a new chat as the person last set them. */
export function useOptions(last?: Turn): [Options, (change: Partial<Options>) => void] {
  const models = useModels().data?.data ?? [];
  const [chosen, setChosen] = useState<Options>({
    web: last?.message.web ?? preference("web") === "true",
    cve: last?.message.cve ?? preference("cve") !== "false",
    model: last?.model ?? preference("model") ?? undefined,
  });
  const model = (models.find(({ id }) => id === chosen.model) ?? models[0])?.id;
  return [
    { ...chosen, model },
    (change) => {
      setChosen({ ...chosen, ...change });
      for (const name of ["web", "cve", "model"] as const) {
        if (change[name] !== undefined) setPreference(name, String(change[name]));
      }
    },
  ];
}
