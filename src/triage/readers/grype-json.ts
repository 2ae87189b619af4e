import * as z from "zod";
import { isRecord } from "../../core/input.ts";
import { idsIn, idsOrItself, isCve } from "../ids.ts";
import { OptionalText, optionalList, shaped } from "./json.ts";
import type { Reader, Row } from "./reader.ts";

const Match = z.object({
  vulnerability: z.object({ id: z.string(), fix: z.object({ versions: optionalList(z.string()) }).nullish() }),
  relatedVulnerabilities: optionalList(z.object({ id: z.string() })),
  artifact: z
    .object({ name: OptionalText, version: OptionalText, locations: optionalList(z.object({ path: OptionalText })) })
    .nullish(),
});

const Target = z.union([z.string(), z.object({ userInput: OptionalText, path: OptionalText, name: OptionalText })]);

const Report = z.object({
  matches: optionalList(Match),
  ignoredMatches: optionalList(Match),
  source: z.object({ target: Target.nullish() }).nullish(),
});

export const grypeJson: Reader<unknown> = {
  format: "grype_json",
  recognises: (json) =>
    isRecord(json) &&
    Array.isArray(json.matches) &&
    (json.matches.length === 0 ? "descriptor" in json : isRecord(json.matches[0]?.vulnerability)),

  read(json, sink) {
    const { matches, ignoredMatches, source } = shaped(json, Report);
    const { target } = source ?? {};
    const scanned = typeof target === "string" ? target : (target?.userInput ?? target?.path ?? target?.name);
    for (const match of matches) sink.add(rowOf(match, scanned));
    for (const match of ignoredMatches) sink.add({ ...rowOf(match, scanned), closedAs: "ignored" });
  },
};

function rowOf(match: z.infer<typeof Match>, scanned: string | null | undefined): Row {
  const { vulnerability, relatedVulnerabilities, artifact } = match;
  const own = idsOrItself(vulnerability.id);
  // Grype's "related" are the CVEs that an advisory is about.
  const cves = own.some(isCve) ? [] : relatedVulnerabilities.flatMap(({ id }) => idsIn(id)).filter(isCve);
  return {
    ...(cves.length > 0 ? { ids: cves, aliases: own } : { ids: own }),
    assets: [scanned && scanned !== "." ? scanned : artifact?.locations[0]?.path],
    package: { name: artifact?.name, version: artifact?.version, fixed: vulnerability.fix?.versions.join(", ") },
  };
}
