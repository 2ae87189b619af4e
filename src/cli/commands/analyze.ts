import { addAbortSignal, type Readable } from "node:stream";
import { type Command, Option } from "commander";
import { analysisPart } from "../../app/analysis.ts";
import { explanationOf, toProblem } from "../../core/problem.ts";
import { disassembly } from "../../research/files/inner-files.ts";
import { openLocal } from "../../research/files/local-file.ts";
import { analyzeOnce, type OneOffRequest, tooLargeReport } from "../../research/files/one-off.ts";
import { readText } from "../../research/files/reading.ts";
import type { Disassembly, FileReport, FileText } from "../../research/files/schema.ts";
import { createSpool, fileName } from "../../research/files/spool.ts";
import type { Cli } from "../cli.ts";
import { EXIT } from "../exit.ts";
import type { Remote } from "../remote.ts";
import { disassemblyView, fileView, textView } from "../views/file.ts";

interface Options {
  password?: string;
  all?: true;
  text?: true;
  disassemble?: true;
  inner?: string;
}

/** An analysed file, here or on the team's server. */
interface Analysed {
  report: FileReport;
  /** Null for a rejected file. */
  content: {
    text(path?: string): Promise<FileText>;
    code(start: Disassembly["start"], path?: string): Promise<Disassembly>;
  } | null;
  discard?(): Promise<unknown>;
}

type Request = OneOffRequest & { bytes: Readable };

export default function analyze(command: Command, cli: Cli): void {
  command
    .argument("<file>", "any file, or - for standard input; it is never run")
    .option("--password <password>", "for an encrypted zip or PDF")
    .option("--all", "list every inner file, import and address")
    .addOption(new Option("--text", "print the extracted text in place of the report").conflicts("disassemble"))
    .option("--disassemble", "print the first instructions, from the entry point if there is one")
    .option("--inner <path>", "with --text or --disassemble: a file inside, such as docs.zip!notes.txt")
    .action(async (path: string, options: Options) => {
      const { password, disassemble = false } = options;
      const request = { ...(await inputOf(path)), password, disassemble, signal: cli.signal() };
      addAbortSignal(request.signal, request.bytes).on("error", () => {});
      const remote = cli.remote();
      const analysed = await (remote ? analyzeRemotely(remote, request) : analyzeHere(cli, request)).finally(() =>
        request.bytes.destroy(),
      );
      try {
        await show(cli, analysed, options);
      } finally {
        await analysed.discard?.();
      }
    });
}

async function inputOf(path: string): Promise<Pick<Request, "name" | "bytes" | "size">> {
  if (path === "-") return { name: "stdin", bytes: process.stdin, size: undefined };
  const { handle, size } = await openLocal(path);
  return { name: fileName(path), bytes: handle.createReadStream(), size };
}

async function show(
  cli: Cli,
  { report, content }: Analysed,
  { all, text, disassemble, inner }: Options,
): Promise<void> {
  if (!content) cli.exitStatus = EXIT.refused;
  if (content && disassemble) {
    const listing = await content.code("entry", inner).catch(() => content.code("head", inner));
    cli.report(listing, disassemblyView);
  } else if (content && (text || inner !== undefined)) {
    const page = await content.text(inner);
    cli.report(page, textView);
    if (!cli.json) for (const gap of page.gaps) cli.warn(gap);
  } else {
    cli.report(report, (data, terminal) => fileView(data, terminal, all ?? false));
  }
}

async function analyzeHere(cli: Cli, request: Request): Promise<Analysed> {
  const { analyze, limits, scratch, tidyScratch } = await cli.app.use(analysisPart);
  await tidyScratch();
  const { report, parsed } = await analyzeOnce(createSpool(scratch, limits.maxUploadBytes), analyze, request);
  return {
    report,
    content: parsed && {
      text: (path) => readText(parsed, { path }),
      code: async (start, path) => disassembly(parsed, start, path),
    },
  };
}

/** The upload is deleted again, so that here too nothing is kept. */
async function analyzeRemotely(remote: Remote, request: Request): Promise<Analysed> {
  const { name, bytes, size, password } = request;
  const headers = {
    "content-type": "application/octet-stream",
    "content-length": size?.toString(),
    "x-file-name": encodeURIComponent(name),
    "x-file-password": password && encodeURIComponent(password),
  };
  let report: FileReport;
  try {
    report = await remote.request("/v1/files", { method: "POST", query: { wait: "1" }, headers, body: bytes });
  } catch (error) {
    if (toProblem(error).rule !== "too_large") throw error;
    return { report: tooLargeReport(name, size ?? 0, explanationOf(error)), content: null };
  }
  const route = `/v1/files/${encodeURIComponent(report.id)}`;
  const content: Analysed["content"] = {
    text: (path) => remote.get(`${route}/text`, { path }),
    code: (start, path) => remote.get(`${route}/disassembly`, { start, path }),
  };
  return {
    report,
    content: report.status === "ready" ? content : null,
    // If this fails, the upload expires by itself.
    discard: () => remote.request(route, { method: "DELETE" }).catch(() => {}),
  };
}
