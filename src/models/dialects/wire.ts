import { randomUUID } from "node:crypto";
import { isRecord } from "../../core/input.ts";
import { tryParseJson } from "../../core/json.ts";
import { SECOND_MS } from "../../core/limits.ts";
import type { ImagePart } from "../model.ts";

export type Json = Record<string, unknown>;

// Servers that call themselves compatible leave fields out or send null, so a reply is read without a schema.
export const asRecord = (value: unknown): Json => (isRecord(value) ? value : {});
export const asRecords = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isRecord) : []);
export const asText = (value: unknown): string => (typeof value === "string" ? value : "");
export const asCount = (value: unknown): number | undefined =>
  typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : undefined;

/** Undefined for text that is not a JSON object. */
export function parseRecord(text: string): Json | undefined {
  const value = tryParseJson(text);
  return isRecord(value) ? value : undefined;
}

/** An error that an upstream sent in place of its reply, or in the middle of it. */
export class ReportedError extends Error {
  readonly body: Json;

  constructor(body: Json) {
    super("The upstream reported an error.");
    this.body = body;
  }
}

export const newId = (prefix: string): string => prefix + randomUUID().replaceAll("-", "");

export const unixTime = (): number => Math.floor(Date.now() / SECOND_MS);

export const dataUrl = ({ mediaType, base64 }: ImagePart): string => `data:${mediaType};base64,${base64}`;

/** One server-sent event. Responses and Messages name each after its type; a chunk of Chat Completions has none. */
export function frame(event: Json): string {
  const name = typeof event.type === "string" && /^[\w.]+$/.test(event.type) ? `event: ${event.type}\n` : "";
  return `${name}data: ${JSON.stringify(event)}\n\n`;
}
