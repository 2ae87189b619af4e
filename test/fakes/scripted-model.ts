import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { AssistantPart, Dialect, StopReason } from "../../src/models/model.ts";
import { listen } from "../support/http.ts";
import type { Counts, Event, ModelApi, Outcome, Request } from "./model-apis/api.ts";
import { chat } from "./model-apis/chat.ts";
import { messages } from "./model-apis/messages.ts";
import { responses } from "./model-apis/responses.ts";

const APIS: Record<Dialect, ModelApi> = { chat, responses, messages };

type Action =
  | { does: "part"; part: AssistantPart }
  | { does: "wait"; ms: number }
  | { does: "hang" | "break" }
  | { does: "fail"; status: number; message: string; headers: Record<string, string> }
  | { does: "count"; input: number; output: number; cached: number }
  | { does: "stop"; stop: StopReason }
  | { does: "send"; events: Event[] };

/** One reply: an action, several in a row, or a function that picks them. */
type Step = Action | Step[] | ((request: Request) => Step | Promise<Step>);
type Script = (Step | { always: Step })[];

export const says = (text: string): Action => ({ does: "part", part: { type: "text", text } });
export const waits = (ms: number): Action => ({ does: "wait", ms });
/** Sends nothing more until the client leaves. */
export const hangs = (): Action => ({ does: "hang" });
/** Drops the connection. */
export const breaksOff = (): Action => ({ does: "break" });
/** The token counts to report, in place of an estimate. */
export const uses = (input: number, output: number, cached = 0): Action => ({ does: "count", input, output, cached });
export const stops = (stop: StopReason): Action => ({ does: "stop", stop });
/** The whole reply as raw events, or as one raw body when it is not streamed. A string is sent as it is. */
export const sends = (...events: Event[]): Action => ({ does: "send", events });
/** Answers this request and every later one. */
export const always = (step: Step) => ({ always: step });

export function thinks(text: string): Action {
  return { does: "part", part: { type: "reasoning", text } };
}

/** A string as `args` is sent as it is, valid JSON or not. */
export function calls(name: string, args: object | string = {}, id = ""): Action {
  const text = typeof args === "string" ? args : JSON.stringify(args);
  return { does: "part", part: { type: "tool_call", id, name, arguments: text } };
}

/** An error status, or an error event once the reply has begun. By default it tells the client not to try again. */
export function fails(
  status: number,
  message = "The scripted model failed.",
  headers: Record<string, string> = { "x-should-retry": "false" },
): Action {
  return { does: "fail", status, message, headers };
}

export const overflows = (): Action =>
  fails(400, "request (5019 tokens) exceeds the available context size (4096 tokens)");

interface Received {
  dialect: Dialect;
  body: any;
  headers: IncomingMessage["headers"];
  request: Request;
  /** The client left before the reply had ended. */
  cancelled: boolean;
}

/** A model server on loopback that speaks all three dialects and answers each request with the next step. */
export async function scripted(...steps: Script) {
  let script = steps;
  let callCount = 0;
  const requests: Received[] = [];
  /** The row that GET /v1/models returns. Set `max_model_len` to give the model another context size. */
  const listing: Record<string, unknown> = { id: "scripted", object: "model", max_model_len: 131_072 };

  function nextStep(): Step {
    const [step = fails(400, "The script has no step left for this request.")] = script;
    if ("always" in step) return step.always;
    script = script.slice(1);
    return step;
  }

  async function serve(incoming: IncomingMessage, outgoing: ServerResponse) {
    const path = incoming.url?.split("?")[0];
    if (path === "/v1/models") return sendJson(outgoing, 200, { object: "list", data: [listing] });
    const dialect = (Object.keys(APIS) as Dialect[]).find((name) => path === APIS[name].path);
    if (!dialect) return sendJson(outgoing, 404, { error: { message: "There is no such route." } });

    const body = await json(incoming);
    const request = APIS[dialect].read(body);
    const received: Received = { dialect, body, headers: incoming.headers, request, cancelled: false };
    requests.push(received);
    outgoing.on("close", () => {
      received.cancelled = !outgoing.writableFinished;
    });
    await perform(await actionsOf(nextStep(), request), received, outgoing, () => `call_${++callCount}`);
  }

  const server = await listen((incoming, outgoing) => {
    serve(incoming, outgoing).catch((error) => {
      if (outgoing.headersSent) outgoing.destroy();
      else sendJson(outgoing, 400, { error: { message: `The scripted model could not answer: ${error}` } });
    });
  });
  const url = `${server.url}/v1`;
  return {
    url,
    env: { VIGIA_MODEL_URL: url, VIGIA_MODEL: "scripted" },
    requests,
    listing,
    /** Replaces the steps that are left. */
    script(...next: Script) {
      script = next;
    },
    close: server.close,
  };
}

async function actionsOf(step: Step, request: Request): Promise<Action[]> {
  if (typeof step === "function") return actionsOf(await step(request), request);
  if (!Array.isArray(step)) return [step];
  return (await Promise.all(step.map((inner) => actionsOf(inner, request)))).flat();
}

async function perform(
  actions: Action[],
  { dialect, body, request }: Received,
  outgoing: ServerResponse,
  newId: () => string,
) {
  const reply = APIS[dialect].reply(body);
  const parts: AssistantPart[] = [];
  const given = actions.find((action) => action.does === "count");
  const counts = (): Counts => given ?? { input: tokensIn(request), cached: 0, output: tokensIn(parts) };

  function stream(events: () => Event[]) {
    if (!outgoing.headersSent) openStream(outgoing).write(framed(reply.start(counts())));
    outgoing.write(framed(events()));
  }

  for (const action of actions) {
    if (action.does === "part") {
      const part = action.part.type === "tool_call" ? { ...action.part, id: action.part.id || newId() } : action.part;
      parts.push(part);
      if (body.stream) stream(() => reply.part(part));
    }
    if (action.does === "wait") await sleep(action.ms);
    if (action.does === "hang") return;
    if (action.does === "break") return outgoing.socket?.end();
    if (action.does === "send") {
      return body.stream ? openStream(outgoing).end(framed(action.events)) : sendJson(outgoing, 200, action.events[0]);
    }
    if (action.does === "fail") {
      return outgoing.headersSent
        ? outgoing.end(framed(reply.fail(action.status, action.message)))
        : sendJson(outgoing, action.status, APIS[dialect].error(action.status, action.message), action.headers);
    }
  }

  const natural = parts.some(({ type }) => type === "tool_call") ? "tool_calls" : "end";
  const stop = actions.find((action) => action.does === "stop")?.stop ?? natural;
  const outcome: Outcome = { parts, stop, counts: counts() };
  if (!body.stream) return sendJson(outgoing, 200, reply.whole(outcome));
  stream(() => reply.end(outcome));
  outgoing.end();
}

/** Four characters to a token. */
function tokensIn(value: object): number {
  return Math.ceil(JSON.stringify(value).length / 4);
}

function openStream(outgoing: ServerResponse) {
  return outgoing.writeHead(200, { "content-type": "text/event-stream" });
}

/** Responses and Messages name each event after its type. A chunk of Chat Completions has none. */
function framed(events: Event[]): string {
  return events
    .map((event) => {
      if (typeof event === "string") return event;
      return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
    })
    .join("");
}

function sendJson(outgoing: ServerResponse, status: number, body: unknown, headers = {}) {
  outgoing.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}
