import type { IncomingMessage, ServerResponse } from "node:http";
import { SECOND_MS } from "../core/limits.ts";

const LINGER_MS = 30 * SECOND_MS;

/**
 * Discards, for a while, the rest of a request that was answered before it had all arrived. Closing at once would reset
 * the connection, and a client that sends its whole body before it reads would see a broken pipe, not our refusal.
 */
export function lingerAfterEarlyReply(request: IncomingMessage, response: ServerResponse): void {
  // Before Node's own listener, which closes the socket of a client that sent "Connection: close".
  response.prependListener("finish", () => {
    if (request.readableEnded) return;
    request.unpipe().removeAllListeners("data").resume();
    if (request.complete) return;
    const { socket } = request;
    const deadline = setTimeout(() => socket.destroy(), LINGER_MS).unref();
    const { destroySoon } = socket;
    let isClosing = false;
    socket.destroySoon = () => {
      isClosing = true;
    };
    const stop = (): void => {
      clearTimeout(deadline);
      socket.off("close", stop).destroySoon = destroySoon;
      if (isClosing) socket.destroySoon();
    };
    request.once("end", stop);
    socket.once("close", stop);
  });
}
