import type { Dialect } from "../model.ts";
import { chatCodec } from "./chat/codec.ts";
import type { Codec } from "./codec.ts";
import { messagesCodec } from "./messages/codec.ts";
import { responsesCodec } from "./responses/codec.ts";

export const CODECS: Record<Dialect, Codec> = { chat: chatCodec, responses: responsesCodec, messages: messagesCodec };
