import type { Ledger } from "../accounts/ledger.ts";
import { requestBody } from "./client.ts";
import { clientError } from "./dialects/client-error.ts";
import { BadRequest } from "./dialects/client-input.ts";
import type { ClientRequest, Codec, ReplyWriter, StreamRepairer } from "./dialects/codec.ts";
import { CODECS } from "./dialects/index.ts";
import { requestMessages } from "./dialects/request-messages.ts";
import { frame, type Json } from "./dialects/wire.ts";
import type { Endpoint } from "./endpoint.ts";
import { type ExchangeEvent, exchange } from "./exchange.ts";
import type { AssistantPart, Dialect, ModelCall } from "./model.ts";
import { withPortableToolNames } from "./tool-names.ts";

export interface RawCall extends ModelCall {
  dialect: Dialect;
  body: unknown;
  /** Sent on only to an upstream of the same dialect. */
  headers: Record<string, string | undefined>;
}

/** `frames` never throws: a failure is its last frame. It must be read to its end, which settles the ledger. */
export type RawReply = { body: Json } | { frames: AsyncIterable<string> };

/** Serves a client's request in any dialect from a model of any dialect. Resolves once the upstream has answered. */
export type Relay = (call: RawCall) => Promise<RawReply>;

interface Answer {
  events: AsyncIterable<ExchangeEvent>;
  /** Whether the upstream's own JSON goes to the client. */
  passesThrough: boolean;
  writer: ReplyWriter;
  restore(part: AssistantPart): AssistantPart;
}

export function createRelay(find: (name: string) => Promise<Endpoint>, ledger: Ledger): Relay {
  return async ({ dialect, body: given, headers, ...call }) => {
    const codec = CODECS[dialect];
    const client = codec.readRequest(given);
    const clientBody = given as Json;
    const endpoint = await find(client.model);
    const model = endpoint.info.id;
    const isSameDialect = endpoint.info.dialect === dialect;
    const { body, restore } = isSameDialect
      ? { body: codec.forwardRequest(clientBody, endpoint), restore: (part: AssistantPart) => part }
      : translated(client, endpoint);

    // The official clients try again by themselves.
    const events = exchange({
      ...call,
      endpoint,
      body,
      headers: isSameDialect ? headers : {},
      ledger,
      retryWaitsMs: [],
    });
    const { value: first } = await events.next();
    if (first?.type !== "answered") throw new Error("An exchange must begin with its answer.");
    const passesThrough = isSameDialect && first.isStream === client.stream;
    const answer = { events, passesThrough, writer: client.replyWriter(model), restore };
    if (client.stream)
      return { frames: frames(answer, codec, codec.streamRepairer(clientBody, model, first.usageSoFar)) };
    return { body: codec.repairWhole(await wholeReply(answer), model, first.usageSoFar()) };
  };
}

function translated(client: ClientRequest, endpoint: Endpoint): Pick<Answer, "restore"> & { body: Json } {
  const { id, dialect } = endpoint.info;
  const [param] = client.untranslatable;
  if (param !== undefined) {
    throw new BadRequest(param, requestMessages.untranslatable({ param, model: id, dialect }));
  }
  const { request, restore } = withPortableToolNames(client.request);
  return { body: requestBody(request, endpoint, client.stream), restore };
}

async function wholeReply({ events, passesThrough, writer, restore }: Answer): Promise<Json> {
  let body: Json = {};
  for await (const event of events) {
    if (event.type === "wire" && passesThrough) body = event.data;
    if (event.type === "done" && !passesThrough) {
      body = writer.whole({ ...event, message: { role: "assistant", parts: event.message.parts.map(restore) } });
    }
  }
  return body;
}

async function* frames(answer: Answer, codec: Codec, repairer: StreamRepairer): AsyncGenerator<string> {
  const framed = (events: Json[]): string => events.flatMap(repairer.repair).map(frame).join("");
  try {
    if (!answer.passesThrough) yield framed(answer.writer.open());
    for await (const event of answer.events) {
      const text = framed(clientEvents(event, answer));
      if (text !== "") yield text;
    }
    yield repairer.end().map(frame).join("") + codec.streamEnd;
  } catch (error) {
    yield frame(repairer.fail(clientError(error)));
  }
}

function clientEvents(event: ExchangeEvent, { passesThrough, writer, restore }: Answer): Json[] {
  if (event.type === "wire") return passesThrough ? [event.data] : [];
  if (event.type === "answered" || passesThrough) return [];
  return event.type === "done" ? writer.close(event) : writer.part(restore(event));
}
