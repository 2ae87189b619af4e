import type { TokenCounts } from "../../model.ts";
import { type ClientError, openAiErrorCode } from "../client-error.ts";
import type { StreamRepairer } from "../codec.ts";
import { RESPONSES_USAGE, writeUsage } from "../openai.ts";
import { asRecord, asText, type Json, newId } from "../wire.ts";

const ABOUT_CONTENT = /^response\.(content_part|output_text|reasoning_text|refusal)\./;

/** llama.cpp numbers neither its events nor their items, and the official client finds an item by its number. */
export function streamRepairer(_body: Json, model: string, counted: () => TokenCounts): StreamRepairer {
  const positions = new Map<unknown, number>();
  let sequence = 0;
  let response: Json = { id: newId("resp_"), object: "response", model, output: [] };

  function repair(event: Json): Json[] {
    const repaired: Json = { ...event, sequence_number: sequence++ };
    if (event.response) {
      const given = asRecord(event.response);
      const isLast = event.type === "response.completed" || event.type === "response.incomplete";
      response = isLast ? repairWhole(given, model, counted()) : withOwnFields(given, model);
      repaired.response = response;
    }
    const item = asRecord(event.item);
    const itemId = event.item_id ?? item.id ?? item.call_id;
    if (event.type === "response.output_item.added") positions.set(itemId, positions.size);
    if (itemId !== undefined) repaired.output_index ??= positions.get(itemId);
    if (ABOUT_CONTENT.test(asText(event.type))) repaired.content_index ??= 0;
    return [repaired];
  }

  return {
    repair,
    end: () => [],
    fail(error) {
      const failure = { code: openAiErrorCode(error) ?? "server_error", message: withWait(error), rule: error.rule };
      return {
        type: "response.failed",
        sequence_number: sequence++,
        response: { ...response, status: "failed", error: failure },
      };
    },
  };
}

/** Codex fails the turn when the usage lacks a total. */
export function repairWhole(response: Json, model: string, counts: TokenCounts): Json {
  const counted = writeUsage(counts, RESPONSES_USAGE);
  const usage = { total_tokens: counted.total_tokens, ...asRecord(response.usage ?? counted) };
  return { ...withOwnFields(response, model), usage };
}

function withOwnFields(response: Json, model: string): Json {
  return { output: [], ...response, model, store: false };
}

/** A stream has no header for the wait, so Codex reads it from the message. */
function withWait({ message, retry_after_seconds }: ClientError): string {
  return retry_after_seconds === undefined ? message : `${message} Please try again in ${retry_after_seconds}s.`;
}
