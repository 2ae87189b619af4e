import * as z from "zod";
import { Coded } from "../core/coded.ts";
import { PROBLEM_CODES } from "../core/problem.ts";
import { Source } from "../core/source.ts";
import { MIRROR_NAMES } from "../mirrors/names.ts";
import { SyncState } from "../mirrors/schema.ts";

export const ErrorBody = z.object({
  error: z.object({
    code: z.enum(PROBLEM_CODES),
    type: z.string(),
    message: z.string(),
    message_coded: Coded.optional(),
    rule: z.string().optional(),
  }),
});
export type ErrorBody = z.infer<typeof ErrorBody>;

export const Me = z.object({ user: z.string(), operator: z.boolean(), version: z.string() });
export type Me = z.infer<typeof Me>;

const KeyInfo = z.object({
  id: z.string(),
  name: z.string(),
  user: z.string(),
  hint: z.string().describe("The last characters of the key"),
  created_at: z.string(),
  revoked_at: z.string().nullable(),
});

export const KeyList = z.object({ data: z.array(KeyInfo), total: z.number() });
export type KeyList = z.infer<typeof KeyList>;

export const NewKey = z.object({ id: z.string(), key: z.string().describe("Shown this once"), user: z.string() });
export type NewKey = z.infer<typeof NewKey>;

export const Status = z.object({
  version: z.string(),
  offline: z.boolean(),
  mirrors: z.array(z.object({ name: z.enum(MIRROR_NAMES), sources: z.array(Source) })),
  sync: SyncState,
  checks: z.array(
    z.object({
      part: z.enum(["home", ...MIRROR_NAMES, "models", "files", "web", "darkweb"]),
      name: z.string(),
      name_coded: Coded.optional(),
      status: z.enum(["ok", "warning", "off", "failed"]),
      detail: z.string(),
      detail_coded: Coded.optional(),
      remedy: z.string().optional(),
      remedy_coded: Coded.optional(),
    }),
  ),
});
export type Status = z.infer<typeof Status>;
