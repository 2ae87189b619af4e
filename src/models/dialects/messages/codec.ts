import { anthropicErrorBody } from "../client-error.ts";
import type { Codec } from "../codec.ts";
import { replyReader } from "./read-reply.ts";
import { readRequest } from "./read-request.ts";
import { repairWhole, streamRepairer } from "./repair-reply.ts";
import { forwardRequest, withinCap, writeRequest } from "./write-request.ts";

/** Anthropic Messages, which Claude Code speaks. */
export const messagesCodec: Codec = {
  path: "/messages",
  outputCapFields: ["max_tokens"],
  withinCap,
  headers: (key) => ({ "x-api-key": key, "anthropic-version": "2023-06-01" }),
  writeRequest,
  forwardRequest,
  replyReader,
  readRequest,
  streamRepairer,
  repairWhole,
  errorBody: anthropicErrorBody,
  streamEnd: "",
};
