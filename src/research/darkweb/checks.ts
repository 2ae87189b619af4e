import { type Check, check } from "../../core/check.ts";
import type { Message } from "../../core/message.ts";
import { isListening, type TorProxy } from "../../net/tor.ts";
import { OFFLINE_ONION } from "./enabled-indexes.ts";
import { checkMessages, messages } from "./messages.ts";
import type { OnionIndex } from "./onion-index.ts";

export async function darkwebChecks(indexes: OnionIndex[], proxy: TorProxy): Promise<Check[]> {
  if (indexes.length === 0) {
    return [check(checkMessages.name(), "off", checkMessages.no_index(), messages.how_to_enable())];
  }
  const heldBack = indexes.filter(({ tor }) => tor === OFFLINE_ONION);
  const overTor = indexes.filter(({ tor }) => tor !== OFFLINE_ONION);
  return [
    ...(heldBack.length > 0 ? [withoutTor(heldBack, messages.ahmia_offline(), messages.allow_ahmia())] : []),
    ...(overTor.length > 0 ? [await proxyCheck(overTor, proxy)] : []),
  ];
}

async function proxyCheck(indexes: OnionIndex[], proxy: TorProxy): Promise<Check> {
  const place = `${proxy.host}:${proxy.port}`;
  return (await isListening(proxy))
    ? check(checkMessages.name(), "ok", checkMessages.proxy_listens({ indexes: namesOf(indexes), proxy: place }))
    : withoutTor(indexes, checkMessages.no_tor({ proxy: place }), checkMessages.start_tor());
}

function withoutTor(indexes: OnionIndex[], cause: Message, remedy: Message): Check {
  const fallsBack = indexes.some(({ openWeb }) => openWeb);
  const detail = checkMessages.without_tor({ indexes: namesOf(indexes), cause, falls_back: fallsBack });
  return check(checkMessages.name(), fallsBack ? "warning" : "failed", detail, remedy);
}

function namesOf(indexes: OnionIndex[]): string[] {
  return indexes.map(({ name }) => name);
}
