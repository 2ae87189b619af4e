import type { AssistantPart, ImagePart, ModelRequest, StopReason } from "../../../src/models/model.ts";

export type Json = Record<string, unknown>;

/**
 * One model API as its provider serves it. It shares only types with the product, so that a mistake in one of the
 * product's codecs meets a server that does not make it too. A request is read as it came, with nothing put right.
 */
export interface ModelApi {
  path: string;
  read(body: any): Request;
  reply(body: any): Reply;
  error(status: number, message: string): Json;
}

/** What a script may look at, whichever the dialect. Every other field is in the body. */
export type Request = Pick<ModelRequest, "system" | "messages" | "tools">;

/** One reply, either as `start`, `part` for each part and `end` or `fail`, which give events, or `whole`. */
export interface Reply {
  start(counts: Counts): Event[];
  part(part: AssistantPart): Event[];
  end(outcome: Outcome): Event[];
  fail(status: number, message: string): Event[];
  whole(outcome: Outcome): Json;
}

/** A string is sent as it is. */
export type Event = Json | string;

/** `input` includes `cached`. */
export interface Counts {
  input: number;
  cached: number;
  output: number;
}

export interface Outcome {
  parts: AssistantPart[];
  stop: StopReason;
  counts: Counts;
}

export const CREATED = 1_790_000_000;

/** Text goes out a word at a time, as from a real model. */
export function words(text: string): string[] {
  return text.match(/\s*\S+|\s+$/g) ?? [];
}

/** Arguments go out in two pieces, neither of which is JSON. */
export function halves(text: string): string[] {
  const characters = [...text];
  const middle = Math.ceil(characters.length / 2);
  return [characters.slice(0, middle).join(""), characters.slice(middle).join("")];
}

export function imageAt(url: string): ImagePart {
  const [, mediaType, base64] = /^data:(.+?);base64,(.+)$/.exec(url) ?? [];
  if (!mediaType || !base64) throw new Error("The image is not a data URL.");
  return { type: "image", mediaType, base64 };
}

export function openAiError(status: number, message: string): Json {
  const code = { 401: "invalid_api_key", 404: "model_not_found", 429: "rate_limit_exceeded" }[status] ?? null;
  return { error: { message, type: status < 500 ? "invalid_request_error" : "server_error", param: null, code } };
}
