import { type AddressRange, parseAddresses } from "./addresses.ts";

export type Hosts = { kind: "name" | "subdomains"; name: string } | ({ kind: "addresses" } & AddressRange);

/** What an entry of a scope covers, or what a command is aimed at. Null is "any" in the one and "not said" in the other. */
export interface Target {
  text: string;
  hosts: Hosts;
  scheme: string | null;
  port: number | null;
  path: string | null;
}

const DEFAULT_PORTS: Record<string, number> = { http: 80, https: 443, ws: 80, wss: 443, ftp: 21, ssh: 22, sftp: 22 };
const HOST_NAME = /^(?=.{1,253}$)(?!-)[a-z\d_-]{1,63}(?<!-)(\.(?!-)[a-z\d_-]{1,63}(?<!-))*$/;
const PARTS = /^(?:([a-z][a-z\d+.-]*):\/\/)?(?:[^/?#]*@)?(\*\.)?(\[[^\]]+\]|[^/?#:@]+)(?::(\d{1,5}))?([/?#].*)?$/i;

/** A host, wildcard, address, range or URL. Nothing is looked up: a name and its address are different targets. */
export function parseTarget(text: string): Target | undefined {
  const range = parseAddresses(text);
  if (range) return addressTarget(text, range);
  // Browsers end the host at a backslash and curl does not, so there is no one right reading.
  if (/[\s\p{Cc}]|^[^?#]*\\/u.test(text)) return undefined;

  const [, scheme, wildcard, host = "", port, rest] = PARTS.exec(text) ?? [];
  // As a URL parser reads it, so that 0x7f.1, an international name and a percent-encoded one become what they reach.
  const name = URL.parse(`http://${host}`)?.hostname.replace(/\.$/, "") ?? "";
  const address = parseAddresses(name);
  const isSingle = address !== undefined && address.first === address.last;
  if (isSingle ? wildcard : !HOST_NAME.test(name) || /^[\d-]+$/.test(name.split(".").at(-1) ?? "")) return undefined;
  // "10.0.0.0/33" is a bad block, not a path.
  if (
    Number(port ?? 1) < 1 ||
    Number(port) > 65535 ||
    (!scheme && !port && /^\/[\d.]*$/.test(rest ?? "") && isSingle)
  ) {
    return undefined;
  }
  const lowerScheme = scheme?.toLowerCase() ?? null;
  return {
    text,
    hosts: isSingle ? { kind: "addresses", ...address } : { kind: wildcard ? "subdomains" : "name", name },
    scheme: lowerScheme,
    port: port ? Number(port) : (DEFAULT_PORTS[lowerScheme ?? ""] ?? null),
    path: scheme || rest ? (URL.parse(`http://host${rest ?? ""}`)?.pathname ?? "/") : null,
  };
}

export function addressTarget(text: string, { first, last }: AddressRange): Target {
  return { text, hosts: { kind: "addresses", first, last }, scheme: null, port: null, path: null };
}

/** Undoes what documents and mail do to an address: example[.]com, hxxps://, long dashes, invisible characters. */
export function tidied(text: string): string {
  return text
    .replace(/\p{Cf}/gu, "")
    .replace(/[[(]\.[\])]|\[dot\]/gi, ".")
    .replace(/\[(:|:\/\/)\]/g, "$1")
    .replace(/\bhxxp/gi, "http")
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/(?<=\d\.\d{1,3})\s*(?:-|\bto\b)\s*(?=\d{1,3}(?:(?:\.\d{1,3}){3}|\s*$))/g, "-")
    .replace(/(?<=\d\.\d{1,3})\s*\/\s*(?=\d)/g, "/")
    .trim();
}
