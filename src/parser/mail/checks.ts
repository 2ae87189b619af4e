/** The signs of a forged or luring message. Addresses disagree when their registered domains differ. */

import { domainToASCII } from "node:url";
import { getDomain, parse } from "tldts";
import type { Message as Wording } from "../../core/message.ts";
import { defang, hasDomainEnding } from "../indicators.ts";
import type { Mail, Warning } from "../result.ts";
import type { Link } from "./html-body.ts";
import type { Message } from "./message.ts";
import { messages } from "./messages.ts";

const MAX_RESULTS = 20;
const FAILURES = new Set(["fail", "softfail", "hardfail", "permerror"]);
/** Two sites under one hosting service are two owners. */
const BY_OWNER = { allowPrivateDomains: true };

interface Finding {
  code: Warning["code"];
  finding: Wording;
}

/** What the servers on the way say that they checked (RFC 8601, RFC 7208), the last server first. */
export function readAuthentication(headers: Message["headers"]): Mail["authentication"] {
  const claims = headers.flatMap(({ name, value }) => {
    if (/^received-spf$/i.test(name)) return /^spf=[a-z]{1,20}/.exec(`spf=${value.trim().toLowerCase()}`) ?? [];
    if (!/^authentication-results$/i.test(name)) return [];
    const withoutComments = value.toLowerCase().replace(/\([^()]*\)/g, "");
    return withoutComments
      .split(";")
      .flatMap((claim) => /^(?:spf|dkim|dmarc|arc|compauth) ?= ?[a-z]{1,20}/.exec(claim.trim()) ?? []);
  });
  return [...new Set(claims.map((claim) => claim.replaceAll(" ", "")))].slice(0, MAX_RESULTS).map((claim) => {
    const [method = "", result = ""] = claim.split("=");
    return { method, result };
  });
}

export function* checkMessage(message: Message, links: Link[], results: Mail["authentication"]): Generator<Finding> {
  yield* checkAddresses(message);
  for (const { target, text } of links) {
    const [claimed, real] = [hostShownBy(text), URL.canParse(target) ? new URL(target).hostname : ""];
    if (claimed && real && disagree(claimed, real)) {
      yield { code: "link_mismatch", finding: messages.link_mismatch({ shown: defang(claimed), real: defang(real) }) };
    }
  }
  const failed = results
    .filter(({ result }) => FAILURES.has(result))
    .map(({ method, result }) => `${method}=${result}`);
  if (failed.length > 0) {
    yield { code: "authentication_failed", finding: messages.authentication_failed({ results: failed }) };
  }
}

function* checkAddresses({ from, senders, replyTo }: Message): Generator<Finding> {
  if (!from?.address.includes("@")) return;
  const differs = (address: string): boolean =>
    address.includes("@") && disagree(hostOf(address), hostOf(from.address));
  const author = { from: defang(from.address) };
  const named = /@[\w.-]{1,253}\.\w{2,}/.exec(from.name)?.[0] ?? `@${hostShownBy(from.name) ?? hostOf(from.address)}`;
  if (differs(named)) {
    yield { code: "sender_mismatch", finding: messages.name_mismatch({ ...author, shown: defang(hostOf(named)) }) };
  }
  for (const { header, address } of senders.filter((sender) => differs(sender.address))) {
    yield {
      code: "sender_mismatch",
      finding: messages.sender_mismatch({ ...author, header, address: defang(address) }),
    };
  }
  for (const { address } of replyTo.filter((mailbox) => differs(mailbox.address))) {
    yield { code: "reply_to_mismatch", finding: messages.reply_to_mismatch({ ...author, address: defang(address) }) };
  }
}

/** The host that a reader would take a text for, if it reads as an address. "report.zip" does not. */
function hostShownBy(text: string): string | undefined {
  const [, scheme, host] =
    /(?:^|\s)(https?:\/\/|www\.)?([\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){1,8})(?![^\s/:?#.,])/iu.exec(text) ?? [];
  if (!host) return undefined;
  const { isIp, isIcann } = parse(host);
  const hasPath = text.includes(`${host}/`);
  return scheme || isIp || hasDomainEnding(host) || (isIcann && hasPath) ? host : undefined;
}

function hostOf(address: string): string {
  return address.slice(address.lastIndexOf("@") + 1);
}

function disagree(one: string, other: string): boolean {
  const owner = (host: string): string => getDomain(domainToASCII(host), BY_OWNER) ?? host.toLowerCase();
  return owner(one) !== owner(other);
}
