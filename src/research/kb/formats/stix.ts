import * as z from "zod";
import { isRecord } from "../../../core/input.ts";
import type { Message } from "../../../core/message.ts";
import { invalidInput } from "../../../core/problem.ts";
import type { SourceFiles } from "../document.ts";
import { messages } from "../messages.ts";

const Texts = z.array(z.string()).default([]);

/** The fields of ATT&CK's and CAPEC's objects that are shown. */
const StixObject = z.object({
  id: z.string(),
  type: z.string(),
  name: z.string().default(""),
  description: z.string().default(""),
  revoked: z.boolean().default(false),
  external_references: z
    .array(z.object({ source_name: z.string(), external_id: z.string().optional(), url: z.string().optional() }))
    .default([]),
  relationship_type: z.string().optional(),
  source_ref: z.string().default(""),
  target_ref: z.string().default(""),
  aliases: Texts,
  kill_chain_phases: z.array(z.object({ phase_name: z.string() })).default([]),
  x_mitre_aliases: Texts,
  x_mitre_analytic_refs: Texts,
  x_mitre_deprecated: z.boolean().default(false),
  x_mitre_detection: z.string().default(""),
  x_mitre_platforms: Texts,
  x_mitre_shortname: z.string().optional(),
  x_capec_alternate_terms: Texts,
  x_capec_example_instances: Texts,
  x_capec_execution_flow: z.string().default(""),
  x_capec_extended_description: z.string().default(""),
  x_capec_likelihood_of_attack: z.string().optional(),
  x_capec_prerequisites: Texts,
  x_capec_status: z.string().optional(),
  x_capec_typical_severity: z.string().optional(),
});
export type StixObject = z.infer<typeof StixObject>;

/** The object at a relationship's other end, and what the relationship says about the pair. */
interface Related {
  object: StixObject;
  description: string;
}

export interface Bundle {
  objects: ReadonlyMap<string, StixObject>;
  broken: Message[];
  /** What `object` uses, mitigates, ... */
  targets(object: StixObject, relationship: string): Related[];
  /** What uses, mitigates, ... `object`. */
  origins(object: StixObject, relationship: string): Related[];
}

export function readBundle(files: SourceFiles): Bundle {
  const [bytes] = files.values();
  const bundle: unknown = JSON.parse(new TextDecoder().decode(bytes));
  if (!isRecord(bundle) || !Array.isArray(bundle.objects)) throw invalidInput(messages.not_stix());

  const objects = new Map<string, StixObject>();
  const broken: Message[] = [];
  for (const [index, raw] of bundle.objects.entries()) {
    const { data } = StixObject.safeParse(raw);
    if (data) objects.set(data.id, data);
    else broken.push(messages.object_malformed({ number: index + 1 }));
  }

  const links = new Map<string, Related[]>();
  function link(key: string, otherEnd: string, description: string): void {
    const object = objects.get(otherEnd);
    if (!object) return;
    if (!links.has(key)) links.set(key, []);
    links.get(key)?.push({ object, description });
  }
  for (const object of objects.values()) {
    const { relationship_type: type, source_ref: origin, target_ref: target, description } = object;
    if (type === undefined || !isLive(object)) continue;
    link(`${origin} ${type}`, target, description);
    link(`${type} ${target}`, origin, description);
  }
  return {
    objects,
    broken,
    targets: ({ id }, relationship) => links.get(`${id} ${relationship}`) ?? [],
    origins: ({ id }, relationship) => links.get(`${relationship} ${id}`) ?? [],
  };
}

export function isLive(object: StixObject): boolean {
  return !object.revoked && !object.x_mitre_deprecated && !/^(Deprecated|Obsolete)$/.test(object.x_capec_status ?? "");
}

/** The id and address under which `publisher` lists the object. */
export function listing(object: StixObject, publisher: string): { id: string; url: string } | undefined {
  const reference = object.external_references.find(({ source_name }) => source_name === publisher);
  return reference?.external_id ? { id: reference.external_id, url: reference.url ?? "" } : undefined;
}
