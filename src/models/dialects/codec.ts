import type { Endpoint } from "../endpoint.ts";
import type { AssistantPart, Done, ModelRequest, StopReason, TokenCounts } from "../model.ts";
import type { ClientError } from "./client-error.ts";
import type { Json } from "./wire.ts";

/** One dialect, to and from the shared form. Any two codecs make a translation, so there are no pairs to write. */
export interface Codec {
  /** Below a base URL that ends in /v1. */
  path: string;
  /** The fields of a request that cap its output. */
  outputCapFields: readonly string[];
  /** Lowers the other settings of a request that must stay below its cap. */
  withinCap?(body: Json): Json;

  // Towards an upstream.
  headers(key: string | undefined): Record<string, string | undefined>;
  writeRequest(request: ModelRequest, endpoint: Endpoint, stream: boolean): Json;
  /** A client's request that `readRequest` accepted, for an upstream of the same dialect. */
  forwardRequest(body: Json, endpoint: Endpoint): Json;
  replyReader(): ReplyReader;

  // Towards a client.
  /** Throws `BadRequest` for what is malformed, and for what no upstream may be sent. */
  readRequest(body: unknown): ClientRequest;
  /** `counted` gives the figures of the ledger, for a reply whose upstream reports none. */
  streamRepairer(body: Json, model: string, counted: () => TokenCounts): StreamRepairer;
  /** What the stream repairer does, for a reply that is not streamed. */
  repairWhole(reply: Json, model: string, counts: TokenCounts): Json;
  errorBody(error: ClientError): Json;
  /** What follows the last event of a stream. */
  streamEnd: string;
}

export interface ClientRequest {
  model: string;
  stream: boolean;
  request: ModelRequest;
  /** Parameters that the shared form cannot hold. Only an upstream of the same dialect can be sent these. */
  untranslatable: string[];
  replyWriter(model: string): ReplyWriter;
}

/** Reads one reply. Either method that takes JSON throws `ReportedError` when the upstream sent an error there. */
export interface ReplyReader {
  event(data: Json): AssistantPart[];
  whole(body: Json): AssistantPart[];
  /** What was held back until the end. */
  flush(): AssistantPart[];
  readonly progress: Progress;
}

export interface Progress {
  counts: Partial<TokenCounts>;
  /** Set once the upstream has said why it stopped. */
  stop?: StopReason;
  /** The last event of the stream has been read. */
  closed?: boolean;
}

export interface ReplyWriter {
  open(): Json[];
  part(part: AssistantPart): Json[];
  close(done: Done): Json[];
  /** The body of a reply that is not streamed. */
  whole(done: Done): Json;
}

/** Every event for a client goes through one. It supplies what servers leave out and the official clients need. */
export interface StreamRepairer {
  repair(event: Json): Json[];
  /** Whatever a stream that ended well still lacks. */
  end(): Json[];
  /** The event that ends a stream that failed. */
  fail(error: ClientError): Json;
}
