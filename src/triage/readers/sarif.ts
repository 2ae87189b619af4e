import * as z from "zod";
import { isRecord } from "../../core/input.ts";
import { idsIn, isCve } from "../ids.ts";
import { messages } from "../messages.ts";
import { OptionalText, optionalList, shaped } from "./json.ts";
import type { Reader, Row } from "./reader.ts";

const Words = z.object({ text: OptionalText }).nullish();
const Properties = z.record(z.string(), z.unknown()).nullish();
const Place = z.object({ uri: OptionalText, index: z.number().nullish() }).nullish();

const Rule = z.object({
  id: OptionalText,
  name: OptionalText,
  shortDescription: Words,
  fullDescription: Words,
  help: Words,
  properties: Properties,
});
type Rule = z.infer<typeof Rule>;

const Result = z.object({
  ruleId: OptionalText,
  ruleIndex: z.number().nullish(),
  rule: z.object({ id: OptionalText, index: z.number().nullish() }).nullish(),
  kind: OptionalText,
  baselineState: OptionalText,
  message: Words,
  properties: Properties,
  suppressions: optionalList(z.object({ status: OptionalText })),
  locations: optionalList(
    z.object({
      physicalLocation: z.object({ artifactLocation: Place }).nullish(),
      logicalLocations: optionalList(z.object({ name: OptionalText })),
    }),
  ),
});
type Result = z.infer<typeof Result>;

const Component = z.object({ rules: optionalList(Rule) });

const Run = z.object({
  tool: z.object({ driver: Component.nullish(), extensions: optionalList(Component) }).nullish(),
  results: optionalList(Result),
  artifacts: optionalList(z.object({ location: Place })),
  invocations: optionalList(z.object({ executionSuccessful: z.boolean().nullish() })),
  properties: Properties,
});
type Run = z.infer<typeof Run>;

/** SARIF 2.1, which has no field for a CVE or a package: each scanner puts them in a place of its own. */
export const sarif: Reader<unknown> = {
  format: "sarif",
  recognises: (json) =>
    isRecord(json) &&
    Array.isArray(json.runs) &&
    json.runs.every((run) => isRecord(run) && ("tool" in run || "results" in run)),

  read(json, sink) {
    for (const run of shaped(json, z.object({ runs: z.array(Run) })).runs) {
      if (run.invocations.some(({ executionSuccessful }) => executionSuccessful === false))
        sink.note(messages.scan_failed());
      const rules = [run.tool?.driver, ...(run.tool?.extensions ?? [])].flatMap((part) => part?.rules ?? []);
      const byId = new Map(rules.map((rule) => [rule.id, rule]));
      for (const result of run.results) {
        const id = result.ruleId ?? result.rule?.id;
        const rule = id ? (byId.get(id) ?? { id }) : (rules[result.ruleIndex ?? result.rule?.index ?? -1] ?? {});
        sink.add({
          ids: idsOf(result, rule),
          assets: assetsOf(result, run),
          package: packageOf(result, rule),
          closedAs: closedAs(result),
        });
      }
    }
  },
};

/**
 * From the first place that has any, the surest first, and every CVE that it is tagged with. Snyk opens a rule's
 * description with its CVEs in brackets.
 */
function idsOf({ message, properties }: Result, rule: Rule): string[] {
  const tagged = [properties, rule.properties].flatMap((bag) => [bag?.cve, bag?.cves, bag?.tags].flat());
  const tags = tagged.filter((tag) => typeof tag === "string").join("\n");
  const places = [
    rule.id,
    `${rule.name ?? ""}\n${tags}`,
    rule.shortDescription?.text,
    /^\([^)]*\)/.exec(rule.fullDescription?.text ?? "")?.[0],
    message?.text,
  ];
  for (const place of places) {
    const ids = idsIn(place);
    if (ids.length > 0) return [...new Set([...ids, ...idsIn(tags).filter(isCve)])];
  }
  return [];
}

function assetsOf({ locations, message }: Result, { properties, artifacts }: Run): Row["assets"] {
  const image = properties?.imageName ?? / found in image (\S+) at: /.exec(message?.text ?? "")?.[1];
  if (typeof image === "string" && image !== "") return [image];
  return locations.map(({ physicalLocation, logicalLocations }) => {
    const place = physicalLocation?.artifactLocation;
    return place?.uri ?? artifacts[place?.index ?? -1]?.location?.uri ?? logicalLocations[0]?.name;
  });
}

/** Trivy writes these lines in its message and Grype in its rule's help. OSV-Scanner quotes "name@version". */
function packageOf({ message }: Result, { help }: Rule): Row["package"] {
  const [, name, version] = /^Package '(.[^@']*)@([^']+)'/.exec(message?.text ?? "") ?? [];
  if (name) return { name, version };
  const lines = [message?.text, help?.text].find((text) => text && /^Package: /m.test(text)) ?? "";
  const after = (label: RegExp): string | undefined => label.exec(lines)?.[1];
  return {
    name: after(/^Package: (.+)/m),
    version: after(/^(?:Installed )?Version: (.+)/m),
    fixed: after(/^Fix(?:ed)? Version: (.+)/m),
  };
}

function closedAs({ kind, baselineState, suppressions }: Result): string | undefined {
  if (kind === "pass" || kind === "notApplicable") return kind;
  if (baselineState === "absent") return baselineState;
  const isSuppressed =
    suppressions.length > 0 && suppressions.every(({ status }) => (status ?? "accepted") === "accepted");
  return isSuppressed ? "suppressed" : undefined;
}
