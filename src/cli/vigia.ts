#!/usr/bin/env node
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { systemCode } from "../core/problem.ts";
import { main } from "./main.ts";

// `vigia ... | head` closes the pipe early, which is not a fault.
process.stdout.on("error", (error) => {
  if (systemCode(error) !== "EPIPE") throw error;
  process.exit();
});

// biome-ignore lint/style/noProcessEnv: handed on unread, for `app/` to interpret
process.exitCode = await main(process.argv.slice(2), process.env, dirname(fileURLToPath(import.meta.url)));
