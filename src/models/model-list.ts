import * as z from "zod";
import { Coded } from "../core/coded.ts";
import { MIB } from "../core/limits.ts";
import { Failure, unavailable } from "../core/problem.ts";
import type { Discovery } from "./discovery.ts";
import type { Provider } from "./endpoint.ts";
import { messages } from "./messages.ts";
import { DIALECTS, type ModelInfo } from "./model.ts";

const Info = z.object({
  id: z.string(),
  provider: z.string(),
  dialect: z.enum(DIALECTS),
  context_tokens: z.int().nullable(),
  max_output_tokens: z.int().nullable(),
  tools: z.boolean().nullable(),
  prices: z
    .object({ input: z.number(), cached_input: z.number(), cache_write: z.number(), output: z.number() })
    .nullable(),
  warnings: z.array(z.string()),
  warnings_coded: z.array(Coded).optional(),
}) satisfies z.ZodType<ModelInfo>;

const ListedModel = Info.extend({
  object: z.literal("model"),
  created: z.int(),
  owned_by: z.string(),
  type: z.literal("model"),
  display_name: z.string(),
  created_at: z.string(),
  max_input_tokens: z.int().nullable(),
  max_tokens: z.int().nullable(),
});

/** One body that OpenAI's clients, Anthropic's and vigia's own can all read. */
export const ModelList = z.object({
  object: z.literal("list"),
  data: z.array(ListedModel),
  total: z.int(),
  has_more: z.literal(false),
  first_id: z.string().nullable(),
  last_id: z.string().nullable(),
});

export function modelList(models: readonly ModelInfo[]): z.infer<typeof ModelList> {
  const ends = { first_id: models[0]?.id ?? null, last_id: models.at(-1)?.id ?? null };
  return { object: "list", data: models.map(listedModel), total: models.length, has_more: false, ...ends };
}

/** The dates are the epoch, which is how Anthropic's API says that it does not know. */
export function listedModel(info: ModelInfo): z.infer<typeof ListedModel> {
  const forOpenAi = { object: "model", created: 0, owned_by: "vigia" } as const;
  const forAnthropic = { type: "model", display_name: info.id, created_at: "1970-01-01T00:00:00Z" } as const;
  return {
    ...info,
    ...forOpenAi,
    ...forAnthropic,
    max_input_tokens: info.context_tokens,
    max_tokens: info.max_output_tokens,
  };
}

/** The models of another vigia. Each is called in its own dialect, so that the server has nothing to translate. */
export async function discoverVigiaModels(provider: Provider): Promise<Discovery> {
  const { upstream, key } = provider;
  const headers = { authorization: `Bearer ${key}` };
  const reply = await upstream.request("/models", { headers, signal: new AbortController().signal });
  const body = await reply.json(16 * MIB);
  if (reply.status === 401) throw new Failure("unauthorized", messages.team_key_refused({ url: upstream.url }));
  const list = z.object({ data: z.array(Info) }).safeParse(body);
  if (!list.success) throw unavailable(messages.not_a_vigia_server({ url: upstream.url, status: reply.status }));
  const endpoints = list.data.data.map((info) => ({
    info,
    provider,
    upstreamName: info.id,
    takesReasoningEffort: info.provider === "openai",
  }));
  return { endpoints, faults: [] };
}
