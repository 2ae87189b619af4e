import { defineMessages } from "../core/message.ts";
import { formatBytes } from "../core/text.ts";
import type { AddressKind } from "./address.ts";

export const messages = defineMessages("net", {
  offline: ({ host }: { host: string }) => `${host} was not contacted, because VIGIA_OFFLINE=1.`,
  http_status: ({ service, status }: { service: string; status: number }) => `${service} answered with HTTP ${status}.`,
  not_json: ({ host, status }: { host: string; status: number }) =>
    `${host} answered ${status} with something that is not JSON.`,
  reply_too_large: ({ host, max_bytes }: { host: string; max_bytes: number }) =>
    `${host} sent more than ${formatBytes(max_bytes)}.`,
  download_cut_short: ({ url }: { url: string }) => `${url} ended early.`,
  redirected_off_site: ({ host, target }: { host: string; target: string }) =>
    `${host} pointed to another site (${target}), which vigia does not follow.`,
  too_many_redirects: ({ host, max }: { host: string; max: number }) => `${host} redirected more than ${max} times.`,
  invalid_url: ({ setting }: { setting: string }) => `${setting} must be a URL that starts with http:// or https://.`,
  invalid_proxy: ({ setting }: { setting: string }) =>
    `${setting} must look like http://proxy.example:3128. Correct it, or unset it.`,
  reader_offline: () => "The page reader is off, because VIGIA_OFFLINE=1.",
  no_address: ({ host }: { host: string }) => `${host} has no address.`,
  unreachable: ({ host, cause }: { host: string; cause: string }) => `Could not read from ${host}: ${cause}.`,
  proxy_unsupported: ({ cause }: { cause: string }) =>
    `${cause} A web proxy is configured, but the page reader cannot use one: it must connect to the very address that it ` +
    "checked, and a proxy would look the name up again. Allow direct connections to ports 80 and 443, or use a browser.",
});

/** The causes of `net.unreachable`. */
export const connectionMessages = defineMessages("connection", {
  untrusted_certificate: () =>
    "its certificate is not trusted. If your network signs its own, set NODE_EXTRA_CA_CERTS to that authority's file",
  timed_out: () => "the connection timed out",
  refused: () => "the connection was refused",
  reset: () => "the connection was reset",
  unknown_name: () => "its name is not known",
  lookup_failed: () => "its name could not be looked up",
  no_route: () => "there is no route to it",
  closed_early: () => "the connection closed early",
  slow_to_connect: () => "connecting took too long",
  slow_to_answer: () => "it did not answer in time",
  stopped_sending: () => "it stopped sending",
  proxy_refused: ({ status }: { status: number }) =>
    `the web proxy refused with HTTP ${status}. Check HTTPS_PROXY, HTTP_PROXY and NO_PROXY`,
});

export const destinationMessages = defineMessages("destination", {
  scheme: ({ scheme }: { scheme: string }) => `Only http and https pages can be read, not ${scheme} addresses.`,
  onion_address: () => "A .onion address is never opened. Treat what an index says of it as a lead only.",
  credentials: () => "A URL with a user name or password is not opened. Give it without them.",
  ip_literal: () => "A URL with an IP address is not opened. Give the public site's name.",
  port: ({ port }: { port: number }) =>
    `Only ports 80 and 443 are read, not ${port}. Use the site's ordinary web address.`,
  local_name: ({ host }: { host: string }) =>
    `${host} names a machine on a local network. Only public sites can be read.`,
  private_address: ({ host, kind }: { host: string; kind: AddressKind }) =>
    `${host} leads to an address that is not public (${kind}). Only public sites can be read, and no setting ` +
    "changes that. To work with an internal page, save it and attach the file.",
});

export const torMessages = defineMessages("tor", {
  invalid_proxy: ({ setting, port }: { setting: string; port: number }) =>
    `${setting} must look like socks5h://127.0.0.1:${port}.`,
  not_listening: ({ proxy }: { proxy: string }) =>
    `There is no Tor route: nothing answers at ${proxy}. Start Tor, or set VIGIA_TOR_PROXY.`,
  no_circuit: ({ proxy, cause }: { proxy: string; cause: string }) =>
    `There is no Tor route: the proxy at ${proxy} is running, but did not reach the index (${cause}).`,
});

export const s3Messages = defineMessages("s3", {
  unavailable: ({ cause }: { cause: string }) => `The file store is not available. ${cause}`,
  content_gone: () => "Its stored content is gone.",
  refused: ({ host, error }: { host: string; error: string }) => `${host} answered ${error}.`,
  not_s3: ({ host }: { host: string }) =>
    `${host} does not answer as S3 does. Check the host and port in VIGIA_S3_URL.`,
  unusable_keys: () => "Its access key or session token holds a character that no HTTP header can carry.",
});
