import { availableParallelism } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { HOUR_MS, MIB, SECOND_MS } from "../core/limits.ts";
import { type Analyzer, type AnalyzerOptions, createAnalyzer, MAX_RESULT_BYTES } from "../research/files/analyzer.ts";
import { removeStaleScratch } from "../research/files/tidy.ts";
import { namedSandbox } from "../sandbox/policy.ts";
import { createSandbox } from "../sandbox/sandbox.ts";
import { SandboxName } from "../sandbox/schema.ts";
import type { App } from "./app.ts";

const FilesSettings = z.strictObject({
  sandbox: SandboxName.optional(),
  max_upload_mb: z.number().positive().max(4096).default(100),
  keep_hours: z.number().positive().max(100_000).default(24),
  max_uploads_per_user: z.int().min(1).default(1000),
  parsers_at_once: z.int().min(1).max(256).optional(),
  parser_memory_mb: z.int().min(128).max(65_536).default(1024),
  parser_seconds: z.number().positive().max(3600).default(120),
});

/** The sandboxed parser, with no storage: all that `vigia analyze` needs. `filesPart` builds on it. */
interface AnalysisPart {
  analyze: Analyzer;
  options: AnalyzerOptions;
  limits: { maxUploadBytes: number; keepMs: number; maxUploads: number };
  /** Holds only what a running process needs. */
  scratch: string;
  /** Removes from it what killed processes left. */
  tidyScratch(): Promise<void>;
  /** From now on files may come from other machines. There is no way back. */
  expose(): void;
}

export async function analysisPart(app: App): Promise<AnalysisPart> {
  const settings = app.settings.section("files", FilesSettings);
  const policy = { named: namedSandbox(app.settings.variable("VIGIA_SANDBOX")) ?? settings.sandbox, exposed: false };
  const scratch = app.path("tmp", "files");
  const options: AnalyzerOptions = {
    sandbox: createSandbox({
      searchPath: app.settings.variable("PATH") ?? "",
      scratch,
      caps: {
        memoryBytes: settings.parser_memory_mb * MIB,
        timeMs: settings.parser_seconds * SECOND_MS,
        outputBytes: MAX_RESULT_BYTES,
      },
    }),
    policy: () => policy,
    parserFolder: join(app.assets, "parser"),
    atOnce: settings.parsers_at_once ?? Math.min(4, availableParallelism()),
  };
  return {
    analyze: createAnalyzer(options),
    options,
    limits: {
      maxUploadBytes: Math.floor(settings.max_upload_mb * MIB),
      keepMs: settings.keep_hours * HOUR_MS,
      maxUploads: settings.max_uploads_per_user,
    },
    scratch,
    tidyScratch: () => removeStaleScratch(scratch, options.sandbox.caps),
    expose() {
      policy.exposed = true;
    },
  };
}
