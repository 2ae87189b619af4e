import type { Draft, DraftSection, Reading, SourceFiles } from "../document.ts";
import { messages } from "../messages.ts";
import { bullets, facts, withText } from "./catalogue.ts";
import { type Bundle, isLive, listing, readBundle, type StixObject } from "./stix.ts";

const PUBLISHER = "mitre-attack";

/** The types of object that are documents, and what people call each. */
const KINDS: Record<string, string> = {
  "attack-pattern": "technique",
  "x-mitre-tactic": "tactic",
  "course-of-action": "mitigation",
  "intrusion-set": "threat actor group",
  malware: "malware software",
  tool: "tool software",
  campaign: "campaign",
};

export function readAttack(files: SourceFiles): Reading {
  const bundle = readBundle(files);
  const drafts: Draft[] = [];
  for (const object of bundle.objects.values()) {
    if (!Object.hasOwn(KINDS, object.type) || !isLive(object)) continue;
    const listed = listing(object, PUBLISHER);
    if (!listed || !object.name) {
      bundle.broken.push(messages.object_unnamed({ object: object.id, catalogue: "ATT&CK" }));
      continue;
    }
    const aliases = [...object.aliases, ...object.x_mitre_aliases].filter((alias) => alias !== object.name);
    const tactics = object.kill_chain_phases.map(({ phase_name }) => phase_name.replaceAll("-", " "));
    const about = facts({ "Also known as": aliases, Tactics: tactics, Platforms: object.x_mitre_platforms });
    drafts.push({
      key: listed.id,
      title: fullName(object, bundle),
      path: null,
      externalId: listed.id,
      url: listed.url,
      domains: ["attack"],
      tool: object.type === "tool" ? object.name : null,
      aliases,
      keywords: `MITRE ATT&CK ${KINDS[object.type]}`,
      otherIds: revokedIds(object, bundle).map((id) => ({ id, note: `${id} was revoked; it is now ${listed.id}.` })),
      sections: withText([
        { heading: "Description", text: `${clean(object.description)}\n\n${about}`.trim() },
        { heading: "Detection", text: detection(object, bundle) },
        ...crossLinks(object, bundle),
      ]),
    });
  }
  return { drafts, broken: bundle.broken };
}

/** A sub-technique's own name, such as "DNS", says little without its parent's. */
function fullName(object: StixObject, bundle: Bundle): string {
  const [parent] = bundle.targets(object, "subtechnique-of");
  return parent ? `${parent.object.name}: ${object.name}` : object.name;
}

/** A replacement can be revoked in its turn, so the whole chain is followed. */
function revokedIds(object: StixObject, bundle: Bundle): string[] {
  const chain = new Set([object]);
  for (const link of chain) for (const old of bundle.origins(link, "revoked-by")) chain.add(old.object);
  return [...chain].slice(1).flatMap((old) => listing(old, PUBLISHER)?.id ?? []);
}

/** Since version 18, detection is told by strategies and their analytics, not by the technique. */
function detection(technique: StixObject, bundle: Bundle): string {
  const strategies = bundle.origins(technique, "detects").filter(({ object }) => isLive(object));
  const texts = strategies.map(({ object: strategy }) => {
    const analytics = strategy.x_mitre_analytic_refs.flatMap((id) => bundle.objects.get(id) ?? []);
    const lines = analytics.map(
      (analytic) => `${analytic.x_mitre_platforms.join(", ")}: ${clean(analytic.description)}`,
    );
    return `${listing(strategy, PUBLISHER)?.id ?? ""} ${strategy.name}\n\n${bullets(lines)}`;
  });
  return [clean(technique.x_mitre_detection), ...texts].join("\n\n").trim();
}

function crossLinks(object: StixObject, bundle: Bundle): DraftSection[] {
  function list(heading: string, related: ReturnType<Bundle["targets"]>, unsearched = true): DraftSection {
    const lines = related
      .filter((item) => isLive(item.object))
      .map(({ object: other, description }) => {
        const name = `${listing(other, PUBLISHER)?.id ?? ""} ${fullName(other, bundle)}`;
        return description ? `${name}. ${clean(description)}` : name;
      });
    return { heading, text: bullets(lines.sort()), unsearched };
  }
  const namesOnly = (others: StixObject[]): ReturnType<Bundle["targets"]> =>
    others.map((other) => ({ object: other, description: "" }));
  const inTactic = (other: StixObject): boolean =>
    other.kill_chain_phases.some(({ phase_name }) => phase_name === object.x_mitre_shortname);

  return [
    list("Mitigations", bundle.origins(object, "mitigates"), false),
    list("Sub-techniques", bundle.origins(object, "subtechnique-of")),
    list("Techniques", namesOnly(object.x_mitre_shortname ? [...bundle.objects.values()].filter(inTactic) : [])),
    list("Techniques addressed", bundle.targets(object, "mitigates")),
    list("Attributed to", bundle.targets(object, "attributed-to"), false),
    list("Campaigns", bundle.origins(object, "attributed-to")),
    list("Software and techniques used", bundle.targets(object, "uses")),
    list("Used by", namesOnly(bundle.origins(object, "uses").map((user) => user.object))),
  ];
}

function clean(text: string): string {
  return text
    .replace(/ ?\(Citation: (?:[^()]|\([^()]*\))*\)/g, "")
    .replace(/\[([^\]\n]+)\]\(https:\/\/attack\.mitre\.org[^)]*\)/g, "$1")
    .replace(/<\/?code>/g, "`")
    .trim();
}
