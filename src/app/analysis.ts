import { availableParallelism } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { HOUR_MS, MIB, MINUTE_MS, SECOND_MS } from "../core/limits.ts";
import { invalidInput } from "../core/problem.ts";
import { type Analyzer, type AnalyzerOptions, createAnalyzer } from "../research/files/analyzer.ts";
import { removeAbandoned } from "../research/files/spool.ts";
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

const MAX_OUTPUT_BYTES = 96 * MIB;
const SCRATCH_GRACE_MS = 10 * MINUTE_MS;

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
        outputBytes: MAX_OUTPUT_BYTES,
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
    tidyScratch: () => removeAbandoned(scratch, options.sandbox.caps.timeMs + SCRATCH_GRACE_MS),
    expose() {
      policy.exposed = true;
    },
  };
}

function namedSandbox(value: string | undefined): SandboxName | undefined {
  if (value === undefined) return undefined;
  const name = SandboxName.safeParse(value.toLowerCase()).data;
  if (!name) throw invalidInput(`VIGIA_SANDBOX must be one of: ${SandboxName.options.join(", ")}.`);
  return name;
}
