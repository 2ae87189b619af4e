#!/usr/bin/env node
import type { main as Main } from "./main.ts";
import { loadQuick, QUICK_COMMANDS } from "./quick-commands.ts";

const argv = process.argv.slice(2);
const quick = QUICK_COMMANDS.find((name) => name === argv[0]);
const { main }: { main: typeof Main } = quick
  ? loadQuick(`${import.meta.dirname}/quick/${quick}.cjs`)
  : await import("./main.ts");

// `vigia ... | head` closes the pipe early, which is not a fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

// biome-ignore lint/style/noProcessEnv: handed on unread, for `app/` to interpret
process.exitCode = await main(argv, process.env, import.meta.dirname);
