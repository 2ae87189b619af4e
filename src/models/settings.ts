import * as z from "zod";
import { DIALECTS } from "./model.ts";

const Price = z.number().min(0).max(100_000);

const ModelEntry = z.strictObject({
  provider: z.string(),
  upstream_name: z.string().min(1).optional(),
  context_tokens: z.int().min(256).optional(),
  max_output_tokens: z.int().min(1).optional(),
  tools: z.boolean().optional(),
  reasoning: z.boolean().optional(),
  prices: z
    .strictObject({ input: Price, cached_input: Price.optional(), cache_write: Price.optional(), output: Price })
    .optional(),
});
export type ModelEntry = z.infer<typeof ModelEntry>;

/** The `[models]` table of the configuration. */
export const ModelsTable = z.strictObject({
  default: z.string().optional(),
  candidates: z.array(z.string()).optional(),
  providers: z
    .record(
      z.string(),
      z.strictObject({ url: z.string().optional(), api: z.enum(DIALECTS).optional(), key_env: z.string().optional() }),
    )
    .default({}),
  catalogue: z.record(z.string(), ModelEntry).default({}),
});

/** The table, with what the environment adds or overrides. */
export interface ModelSettings extends z.infer<typeof ModelsTable> {
  /** VIGIA_MODEL, VIGIA_MODEL_URL, VIGIA_MODEL_API and VIGIA_MODEL_KEY. */
  environment: Record<"model" | "url" | "api" | "key", string | undefined>;
  /** The key in the variable of this name. */
  keyIn(variable: string): string | undefined;
  offline: boolean;
  configPath: string;
}
