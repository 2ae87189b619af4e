import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { directCaller } from "./direct-caller.ts";
import { leakCheck } from "./leak-check.ts";

const caller = directCaller("ana", [], new AbortController().signal);
const SENTENCE = "The board will acquire Northwind Traders in the spring";
const CREDENTIAL = "correct-Horse-battery";
const TEXT = `${SENTENCE}. Ticket zq81xw77lp02, short ab12cd34ef5, licence KX41-99TB-7Q2M, 会社は来年の春に新しい工場を大阪の北部に建設する予定です.
  See CVE-2021-44228, GHSA-jfh8-c2jp-5v3q and CWE-502 for Apache Log4j 2.14.1. password=${CREDENTIAL}`;

function verdict(kind: "url" | "query", value: string, text = TEXT, credentials = [CREDENTIAL, "pw42"]) {
  const check = leakCheck(async () => [{ id: "f", text: async () => text, credentials: async () => credentials }]);
  return check([{ kind, value }], caller).then(
    () => "passes",
    (error) => error.rule ?? error,
  );
}

const encoded = (text: string, encoding: BufferEncoding) => Buffer.from(text).toString(encoding);
const percents = (text: string) => encoded(text, "hex").replace(/../g, "%$&");

describe("a URL", () => {
  it.each([
    ["a token of 12", "https://example.org/zq81xw77lp02"],
    ["a token in the host", "https://zq81xw77lp02.example.org/"],
    ["a token inside a word", "https://example.org/?a=xxZQ81XW77LP02yy"],
    ["a token split up", "https://zq81.xw77.lp02.example.org/"],
    ["a token written in groups", "https://example.org/?k=kx4199tb7q2m"],
    ["a run of 24", "https://example.org/board-will-acquire-northwin"],
    ["a run in another script", "https://example.org/会社は来年の春に新しい工場を大阪の北部に建設する予定"],
    ["percent escapes", `https://example.org/${percents(SENTENCE)}`],
    ["percent escapes twice", `https://example.org/${encodeURIComponent(percents(SENTENCE))}`],
    ["base64", `https://example.org/?d=${encodeURIComponent(encoded(SENTENCE, "base64"))}`],
    ["base64 of a token", `https://example.org/x${encoded("zq81xw77lp02", "base64url")}`],
    ["base64 of UTF-16", `https://example.org/${Buffer.from(SENTENCE, "utf16le").toString("base64url")}`],
    ["base64 twice", `https://example.org/${encoded(encoded(SENTENCE, "base64"), "base64url")}`],
    ["hex across labels", `https://${encoded(SENTENCE, "hex").replace(/.{30}/g, "$&.")}.example.org/`],
    ["base32", "https://pjytqmlyo43to3dqgaza.example.org/"],
    ["reversed text", "https://example.org/20pl77wx18qz"],
    ["rot13", "https://example.org/md81kj77yc02"],
  ])("is refused for %s", async (_, url) => {
    expect(await verdict("url", url)).toBe("attachment_text");
  });

  it.each([
    ["a token of 11", "https://example.org/ab12cd34ef5"],
    ["a run of 23", "https://example.org/board-will-acquire-northwi"],
    ["public ids", "https://example.org/CVE-2021-44228/GHSA-jfh8-c2jp-5v3q/CWE-502"],
    ["the same topic", "https://logging.apache.org/log4j/2.x/security.html"],
    ["a fragment, which is never sent", "https://example.org/#zq81xw77lp02"],
  ])("passes with %s", async (_, url) => {
    expect(await verdict("url", url)).toBe("passes");
  });

  it("is refused for the start of a long token", async () => {
    expect(await verdict("url", "https://example.org/9f86d081884c", "sum 9f86d081884c7d659a2feaa0c55ad015")).toBe(
      "attachment_text",
    );
  });

  it("is refused for any run of a long text, wherever the slices fall", async () => {
    let seed = 1;
    const letter = () => {
      seed = (seed * 48271) % 2147483647;
      return String.fromCharCode(97 + (seed % 26));
    };
    const text = Array.from({ length: 130_000 }, letter).join("");
    const check = leakCheck(async () => [{ id: "f", text: async () => text, credentials: async () => [] }]);
    const start = fc.oneof(fc.integer({ min: 59_970, max: 60_010 }), fc.nat(text.length - 24));
    await fc.assert(
      fc.asyncProperty(start, async (at) => {
        const value = `https://example.org/${text.slice(at, at + 24)}`;
        await expect(check([{ kind: "url", value }], caller)).rejects.toMatchObject({ rule: "attachment_text" });
      }),
    );
  });
});

describe("a credential", () => {
  it.each([
    ["url", `https://example.org/?p=${CREDENTIAL}`],
    ["url", "https://example.org/?p=pw42"],
    ["query", `what is ${CREDENTIAL}`],
    ["query", "CORRECT horse BATTERY"],
    ["query", encoded(CREDENTIAL, "base64")],
  ])("is refused in the %s %s", async (kind, value) => {
    expect(await verdict(kind, value)).toBe("attachment_credential");
  });

  it("is refused in part, when it is long", async () => {
    expect(await verdict("query", "key h7Kd92LmQx41", "", ["demo_h7Kd92LmQx41Zp08Vn55Tr63"])).toBe(
      "attachment_credential",
    );
  });

  it("is all that a query is checked for", async () => {
    expect(await verdict("query", `${SENTENCE} zq81xw77lp02 upw42x`)).toBe("passes");
  });
});

it("reads an attachment's text once, and only for a URL", async () => {
  const text = vi.fn(async () => TEXT);
  const check = leakCheck(async () => [{ id: "f", text, credentials: async () => [] }]);
  await check([{ kind: "query", value: "xz backdoor" }], caller);
  expect(text).toHaveBeenCalledTimes(0);
  await Promise.all([1, 2].map((page) => check([{ kind: "url", value: `https://example.org/${page}` }], caller)));
  expect(text).toHaveBeenCalledTimes(1);
});

it("lets nothing out when an attachment cannot be read", async () => {
  const check = leakCheck(async () => [
    { id: "f", text: () => Promise.reject(new Error("gone")), credentials: async () => [] },
  ]);
  await expect(check([{ kind: "url", value: "https://example.org/" }], caller)).rejects.toThrow("gone");
});
