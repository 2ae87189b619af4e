import { openAiErrorBody } from "../client-error.ts";
import type { Codec } from "../codec.ts";
import { bearer } from "../openai.ts";
import { replyReader } from "./read-reply.ts";
import { readRequest } from "./read-request.ts";
import { repairWhole, streamRepairer } from "./repair-reply.ts";
import { forwardRequest, writeRequest } from "./write-request.ts";

/** OpenAI Responses without its stored state, which is how Codex uses it. */
export const responsesCodec: Codec = {
  path: "/responses",
  outputCapFields: ["max_output_tokens"],
  headers: bearer,
  writeRequest,
  forwardRequest,
  replyReader,
  readRequest,
  streamRepairer,
  repairWhole,
  errorBody: openAiErrorBody,
  streamEnd: "",
};
