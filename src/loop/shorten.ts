import { FENCE_OVERHEAD_CHARS, type Fenced } from "../core/fence.ts";
import { cutText } from "../core/text.ts";
import { estimateRequestTokens, estimateTokens } from "../models/tokens.ts";
import { toMessages } from "./model-messages.ts";
import type { Call, Exchange, Step, Transcript } from "./transcript.ts";

const EMPTIED = "[Left out to fit the model's context. Call the tool again if it is needed.]";
const CUT = "\n[The rest was left out to fit the model's context.]";
const MIN_CUT_RESULT_CHARS = 500;

/**
 * The transcript within `maxTokens`, or as near as it gets: the last message and the last step always stay. It gives up,
 * oldest first and only until it fits: earlier turns' results, earlier turns, this turn's results, this turn's steps,
 * and then the ends of the last step's results.
 */
export function shorten(transcript: Transcript, maxTokens: number): Transcript {
  let excess = estimateRequestTokens({ messages: toMessages(transcript) }) - maxTokens;
  const current = transcript.at(-1);
  if (excess <= 0 || !current) return transcript;

  const emptyResults = (step: Step): Step => {
    if (excess <= 0) return step;
    const emptied = { ...step, calls: step.calls.map((call) => withBody(call, () => EMPTIED)) };
    excess -= stepTokens(step) - stepTokens(emptied);
    return emptied;
  };
  /** Whether something of this size stays. */
  const keep = (tokens: number): boolean => {
    if (excess <= 0) return true;
    excess -= tokens;
    return false;
  };

  const earlier = transcript
    .slice(0, -1)
    .map((exchange) => ({ ...exchange, steps: exchange.steps.map(emptyResults) }))
    .filter((exchange) => keep(exchangeTokens(exchange)));
  const steps = current.steps
    .slice(0, -1)
    .map(emptyResults)
    .filter((step) => keep(stepTokens(step)));
  const last = current.steps.slice(-1).map((step) => (excess > 0 ? cutResults(step, excess) : step));
  return [...earlier, { ...current, steps: [...steps, ...last] }];
}

function cutResults(step: Step, excessTokens: number): Step {
  const all = step.calls.map(({ result }) => result.text).join("");
  const charsEach = (all.length * (1 - excessTokens / estimateTokens(all))) / step.calls.length;
  const maxChars = Math.max(MIN_CUT_RESULT_CHARS, Math.floor(charsEach) - FENCE_OVERHEAD_CHARS - CUT.length);
  const cut = (body: string): string => cutText(body, maxChars) + CUT;
  return { ...step, calls: step.calls.map((call) => withBody(call, cut)) };
}

/** The result keeps its own markers, so that the same history makes the same request and providers' caches hit. */
function withBody(call: Call, change: (body: string) => string): Call {
  const { text } = call.result;
  const start = text.indexOf("\n") + 1;
  const end = text.lastIndexOf("\n");
  const changed = text.slice(0, start) + change(text.slice(start, end)) + text.slice(end);
  return changed.length < text.length ? { ...call, result: { ...call.result, text: changed as Fenced } } : call;
}

function exchangeTokens(exchange: Exchange): number {
  return estimateRequestTokens({ messages: toMessages([exchange]) });
}

function stepTokens(step: Step): number {
  return estimateRequestTokens({ messages: toMessages([{ message: { text: "" }, steps: [step] }]).slice(1) });
}
