import type { Check } from "../core/check.ts";
import { shared } from "../core/lazy.ts";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "../core/limits.ts";
import { createExtracts } from "../research/files/extracts.ts";
import { Files } from "../research/files/files.ts";
import { checkSandbox } from "../research/files/health.ts";
import { createInbox } from "../research/files/inbox.ts";
import { FileRecords } from "../research/files/records.ts";
import { createSpool, removeAbandoned } from "../research/files/spool.ts";
import { analyzeFileTool } from "../tools/analyze-file.ts";
import { archiveListTool } from "../tools/archive-list.ts";
import { binaryInfoTool } from "../tools/binary-info.ts";
import { disassembleTool } from "../tools/disassemble.ts";
import { fileListTool } from "../tools/file-list.ts";
import { fileReadTool } from "../tools/file-read.ts";
import { fileSearchTool } from "../tools/file-search.ts";
import type { ResearchTool } from "../tools/outputs.ts";
import { analysisPart } from "./analysis.ts";
import type { App } from "./app.ts";

interface FilesPart {
  files: Files;
  maxUploadBytes: number;
  tools: {
    list: ResearchTool<"file_list">;
    read: ResearchTool<"file_read">;
    search: ResearchTool<"file_search">;
    binaryInfo: ResearchTool<"binary_info">;
    archiveList: ResearchTool<"archive_list">;
    disassemble: ResearchTool<"disassemble">;
    /** `roots` are the folders in which it may read a path; null for none, over HTTP. */
    analyze(roots: readonly string[] | null): ResearchTool<"analyze_file">;
  };
  checks(): Promise<Check[]>;
  /**
   * For a server, before it listens. Until the app closes, expired files are removed and interrupted parses finished.
   * `exposed`: it listens beyond loopback, or has a public URL.
   */
  serve(options: { exposed: boolean; onError(error: unknown): void }): void;
}

/** Bytes that have lain this long with no row waiting for them were cut off by a kill. */
const STRAY_AFTER_MS = 6 * HOUR_MS;
const TIDY_EVERY_MS = 10 * SECOND_MS;
/** The status page asks often, and each check starts a sandbox. */
const CHECK_KEEP_MS = MINUTE_MS;

export async function filesPart(app: App): Promise<FilesPart> {
  const { analyze, options, limits, scratch, tidyScratch, expose } = await app.use(analysisPart);
  const incoming = app.path("files", "incoming");
  const blobs = await app.blobs();
  const isShared = app.settings.variable("VIGIA_S3_URL") !== undefined;
  const records = new FileRecords(await app.userDb());
  const files = new Files({
    records,
    extracts: createExtracts(blobs),
    inbox: createInbox(createSpool(incoming, limits.maxUploadBytes), blobs, isShared),
    analyze,
    ...limits,
  });
  app.onClose(() => files.close());
  const sandboxCheck = shared(() => checkSandbox(options, scratch));

  return {
    files,
    maxUploadBytes: limits.maxUploadBytes,
    tools: {
      list: fileListTool(files),
      read: fileReadTool(files, app.settings.resultChars),
      search: fileSearchTool(files),
      binaryInfo: binaryInfoTool(files),
      archiveList: archiveListTool(files),
      disassemble: disassembleTool(files),
      analyze: (roots) => analyzeFileTool(files, roots),
    },
    checks: async () => [await sandboxCheck(CHECK_KEEP_MS)],
    serve({ exposed, onError }) {
      if (exposed) expose();
      const removeStrays = (): Promise<void> =>
        removeAbandoned(incoming, STRAY_AFTER_MS, (id) => records.isProcessing(id));
      const tidy = (): Promise<unknown> => Promise.all([files.tidy(), removeStrays(), tidyScratch()]).catch(onError);
      let tidying = tidy();
      const timer = setInterval(() => {
        tidying = tidying.then(tidy);
      }, TIDY_EVERY_MS).unref();
      app.onClose(() => {
        clearInterval(timer);
        return tidying;
      });
    },
  };
}
