import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { MIB, MINUTE_MS } from "../../src/core/limits.ts";
import { startVigia } from "../support/surfaces.ts";

/** More than the largest upload, and far more than a socket's buffers hold. */
const BODY = Buffer.alloc(110 * MIB, " ");

let vigia;
beforeAll(async () => {
  vigia = await startVigia();
});
afterAll(() => vigia.close());

function open(): Socket {
  const socket = connect(Number(new URL(vigia.url).port), "127.0.0.1").setEncoding("latin1");
  onTestFinished(() => void socket.destroy());
  return socket.on("error", () => {});
}

function head(path: string, headers: object): string {
  const all = { host: new URL(vigia.url).host, authorization: `Bearer ${vigia.key}`, "x-file-name": "a", ...headers };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `POST ${path} HTTP/1.1\r\n${lines.join("")}\r\n`;
}

const written = (socket: Socket, data: string | Buffer) =>
  new Promise((resolve, reject) => socket.write(data, (error) => (error ? reject(error) : resolve(null))));

const declared = { "content-length": BODY.length };
const chunked = { "transfer-encoding": "chunked" };
const form = { ...chunked, "content-type": "multipart/form-data; boundary=b" };
const FILE_PART = '--b\r\ncontent-disposition: form-data; name="file"; filename="a"\r\n\r\n';

it.each([
  ["JSON of a declared length", "/v1/audit", declared, 413],
  ["JSON in chunks", "/v1/audit", chunked, 413],
  ["a file of a declared length", "/v1/files", declared, 413],
  ["a file in chunks", "/v1/files", chunked, 413],
  ["a form in chunks", "/v1/files", form, 413],
  ["a file on a connection that is to close", "/v1/files", { ...declared, connection: "close" }, 413],
  ["a file with a wrong key", "/v1/files", { ...declared, authorization: "Bearer wrong" }, 401],
])("a client that reads only after it has sent %s sees the refusal", async (_, path, headers, status) => {
  const socket = open();
  const size = (BODY.length + FILE_PART.length).toString(16);
  const pieces = "transfer-encoding" in headers ? [`${size}\r\n${FILE_PART}`, BODY, "\r\n0\r\n\r\n"] : [BODY];
  for (const piece of [head(path, headers), ...pieces]) await written(socket, piece);
  expect((await once(socket, "data"))[0]).toMatch(`HTTP/1.1 ${status}`);

  if ("connection" in headers) return void (await once(socket.resume(), "close"));
  let later = "";
  socket.on("data", (text) => {
    later += text;
  });
  await written(socket, head("/chat/conversations", { "content-length": 0 }));
  await expect.poll(() => later, { timeout: MINUTE_MS }).toMatch(/HTTP\/1.1 20\d/);
});

it("does not wait for ever for the rest of a refused body", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const socket = open();
  await written(socket, head("/v1/files", { ...declared, connection: "close" }));
  expect((await once(socket, "data"))[0]).toMatch("HTTP/1.1 413");
  await written(socket, BODY.subarray(0, 50 * MIB));
  vi.advanceTimersByTime(MINUTE_MS);
  await new Promise((resolve) => socket.resume().on("close", resolve));
});
