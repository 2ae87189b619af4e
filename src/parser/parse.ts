/** The program that runs in the sandbox: a file on stdin and a request in the environment, one JSON result on stdout. */
import { fstatSync, readSync, writeSync } from "node:fs";
import { analyze, rejected } from "./analyze.ts";
import { type ParseRequest, REQUEST_VARIABLE } from "./request.ts";
import type { ParseResult } from "./result.ts";

const STDIN = 0;
const STDOUT = 1;
const FULL_PIPE_PAUSE_MS = 2;

main().then(finish, (error) => finish(rejected(error)));
// A library that never settles its promise would otherwise end the process without a word.
process.once("beforeExit", () => finish(rejected(new Error("a reader stopped before it had finished"))));
process.once("uncaughtException", (error) => finish(rejected(error)));

async function main(): Promise<ParseResult> {
  // biome-ignore lint/style/noProcessEnv: this is a program of its own, and the variable is its argument.
  const request: ParseRequest = JSON.parse(process.env[REQUEST_VARIABLE] ?? "null");
  if (!request) throw new Error(`${REQUEST_VARIABLE} is not set`);
  return analyze(readInput(), request);
}

function readInput(): Buffer {
  const stats = fstatSync(STDIN);
  if (!stats.isFile()) throw new Error("stdin is not a regular file");
  const bytes = Buffer.allocUnsafe(stats.size);
  for (let at = 0; at < bytes.length; ) {
    const count = readSync(STDIN, bytes, at, bytes.length - at, at);
    if (count === 0) throw new Error("the file shrank while it was read");
    at += count;
  }
  return bytes;
}

/** Writes to the descriptor itself: setting up `process.stdout` costs more than parsing a small file. */
function finish(result: ParseResult): never {
  const output = Buffer.from(JSON.stringify(result));
  for (let at = 0; at < output.length; ) {
    try {
      at += writeSync(STDOUT, output, at);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, FULL_PIPE_PAUSE_MS);
    }
  }
  process.exit(0);
}
