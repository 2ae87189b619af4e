import * as z from "zod";
import { parseInput } from "../../core/input.ts";
import type { Caller } from "../../core/tool.ts";
import type { Files } from "../../research/files/files.ts";
import { disassembly } from "../../research/files/inner-files.ts";
import { plainText, readText } from "../../research/files/reading.ts";
import { Disassembly, FileList, FileReport, FileText } from "../../research/files/schema.ts";
import { directCaller } from "../../tools/direct-caller.ts";
import { type Call, jsonResponse, type Route } from "../route.ts";
import { uploadOf } from "../upload.ts";

const WaitQuery = z.object({
  wait: z.boolean().default(false).describe("Answer only once the file is ready or rejected"),
});
const path = z.string().optional().describe("A file inside the upload, such as docs.zip!notes.txt");
const TextQuery = z.object({
  from: z.int().min(0).optional().describe("The number of the first chunk"),
  limit: z.int().min(1).optional().describe("How many chunks. Default: all"),
  path,
});
const DisassemblyQuery = z.object({ start: Disassembly.shape.start.default("head"), path });

export function filesRoutes({ files, maxUploadBytes }: { files: Files; maxUploadBytes: number }): Route[] {
  return [
    {
      method: "POST",
      path: "/v1/files",
      summary: "Upload a file for static analysis: the multipart field `file`, or raw bytes with x-file-name",
      query: WaitQuery,
      headers: {
        "x-file-name": "The file's name, percent-encoded. Required with raw bytes",
        "x-file-password": "The password of an encrypted file, percent-encoded",
      },
      body: ["multipart/form-data", "application/octet-stream"],
      response: FileReport,
      async handle(call) {
        const { wait } = queryOf(call, WaitQuery);
        const upload = await uploadOf(call.http.env.incoming, maxUploadBytes);
        const report = await files.upload(call.principal.userId, upload);
        return jsonResponse(wait ? await files.report(callerOf(call), report.id, Number.POSITIVE_INFINITY) : report);
      },
    },
    {
      method: "GET",
      path: "/v1/files",
      summary: "Your uploads that are in no conversation",
      response: FileList,
      async handle({ principal }) {
        const data = await files.loose(principal.userId);
        return jsonResponse({ data, total: data.length } satisfies FileList);
      },
    },
    {
      method: "GET",
      path: "/v1/files/:id",
      summary: "A file's report",
      query: WaitQuery,
      response: FileReport,
      async handle(call) {
        const waitMs = queryOf(call, WaitQuery).wait ? Number.POSITIVE_INFINITY : 0;
        return jsonResponse(await files.report(callerOf(call), call.param("id"), waitMs));
      },
    },
    {
      method: "GET",
      path: "/v1/files/:id/text",
      summary: "A file's extracted text, whole and in chunks with locators",
      query: TextQuery,
      response: FileText.extend({ text: z.string() }),
      async handle(call) {
        const request = queryOf(call, TextQuery);
        const page = await readText(await files.open(callerOf(call), call.param("id")), request);
        return jsonResponse({ ...page, text: plainText(page.chunks) });
      },
    },
    {
      method: "GET",
      path: "/v1/files/:id/disassembly",
      summary: "A short x86 listing, from a file's first bytes or from its entry point",
      query: DisassemblyQuery,
      response: Disassembly,
      async handle(call) {
        const { start, path } = queryOf(call, DisassemblyQuery);
        return jsonResponse(disassembly(await files.open(callerOf(call), call.param("id")), start, path));
      },
    },
    {
      method: "DELETE",
      path: "/v1/files/:id",
      summary: "Delete a file, with all that was extracted from it",
      response: z.object({ id: z.string(), deleted: z.literal(true) }),
      async handle(call) {
        await files.delete(callerOf(call), call.param("id"));
        return jsonResponse({ id: call.param("id"), deleted: true });
      },
    },
  ];
}

function callerOf({ principal, signal }: Call): Caller {
  return directCaller(principal.userId, [], signal);
}

function queryOf<Query>({ http }: Call, schema: z.ZodType<Query>): Query {
  const given = Object.entries(http.req.query()).filter(([name, value]) => value !== "" || name === "wait");
  return parseInput(schema, Object.fromEntries(given.map(([name, value]) => [name, value || "true"])));
}
