import { checkClaims } from "../claims/check-claims.ts";
import type { Exchange } from "../loop/transcript.ts";
import { grantedUrls } from "./grants.ts";
import type { Evidence, Turn } from "./protocol.ts";
import type { ChatMessage } from "./transcript.ts";

/** A turn with what is worked out at its end, however it ended. `evidence` is the whole conversation's. */
export function checked(turn: Turn, exchange: Exchange<ChatMessage>, evidence: readonly Evidence[]): Turn {
  const results = evidence.map(({ id, name, output }) => ({ id, tool: name, output }));
  return { ...turn, links: [...grantedUrls([exchange]).keys()], claims: checkClaims(turn.text, results) };
}
