import { isLoopback } from "../../core/loopback.ts";

/** Understands a bare host, and an address copied with the path of the API, of MCP or of a sign-in link. */
export function serverAddress(typed: string): string {
  const text = typed.trim();
  const scheme = isLoopback(URL.parse(`http://${text}`)?.hostname ?? "") ? "http://" : "https://";
  const url = URL.parse(text.includes("://") ? text : scheme + text);
  return url ? url.origin + url.pathname.replace(/\/(v1|mcp|sign-in)\/?$/, "") : text;
}
