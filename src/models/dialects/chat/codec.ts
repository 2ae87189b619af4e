import { openAiErrorBody } from "../client-error.ts";
import type { Codec } from "../codec.ts";
import { bearer } from "../openai.ts";
import { replyReader } from "./read-reply.ts";
import { readRequest } from "./read-request.ts";
import { repairWhole, streamRepairer } from "./repair-reply.ts";
import { forwardRequest, writeRequest } from "./write-request.ts";

/** OpenAI Chat Completions, which is also what local servers speak best. */
export const chatCodec: Codec = {
  path: "/chat/completions",
  outputCapFields: ["max_completion_tokens", "max_tokens"],
  headers: bearer,
  writeRequest,
  forwardRequest,
  replyReader,
  readRequest,
  streamRepairer,
  repairWhole,
  errorBody: openAiErrorBody,
  streamEnd: "data: [DONE]\n\n",
};
