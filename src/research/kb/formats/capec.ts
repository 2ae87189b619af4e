import type { Draft, Reading, SourceFiles } from "../document.ts";
import { messages } from "../messages.ts";
import { bullets, facts, withText } from "./catalogue.ts";
import { isLive, listing, readBundle } from "./stix.ts";

export function readCapec(files: SourceFiles): Reading {
  const bundle = readBundle(files);
  const drafts: Draft[] = [];
  for (const pattern of bundle.objects.values()) {
    if (pattern.type !== "attack-pattern" || !isLive(pattern)) continue;
    const listed = listing(pattern, "capec");
    if (!listed || !pattern.name) {
      bundle.broken.push(messages.object_unnamed({ object: pattern.id, catalogue: "CAPEC" }));
      continue;
    }
    const idsFrom = (publisher: string): (string | undefined)[] =>
      pattern.external_references.filter((item) => item.source_name === publisher).map((item) => item.external_id);
    const about = facts({
      "Also known as": pattern.x_capec_alternate_terms,
      "Typical severity": [pattern.x_capec_typical_severity],
      Likelihood: [pattern.x_capec_likelihood_of_attack],
      Weaknesses: idsFrom("cwe"),
      "ATT&CK": idsFrom("ATTACK"),
    });
    const description = [pattern.description, pattern.x_capec_extended_description].map(fromXhtml);
    const mitigations = bundle.origins(pattern, "mitigates").map(({ object }) => object.description);
    drafts.push({
      key: listed.id,
      title: pattern.name,
      path: null,
      externalId: listed.id,
      url: listed.url,
      domains: ["offensive"],
      tool: null,
      aliases: pattern.x_capec_alternate_terms,
      keywords: "MITRE CAPEC attack pattern",
      sections: withText([
        { heading: "Description", text: [...description, about].filter(Boolean).join("\n\n") },
        { heading: "Prerequisites", text: bullets(pattern.x_capec_prerequisites.map(fromXhtml)) },
        { heading: "Execution flow", text: fromXhtml(pattern.x_capec_execution_flow) },
        { heading: "Mitigations", text: bullets(mitigations.map(fromXhtml)) },
        { heading: "Examples", text: pattern.x_capec_example_instances.map(fromXhtml).join("\n\n") },
      ]),
    });
  }
  return { drafts, broken: bundle.broken };
}

/** Only CAPEC's own tags go: its examples quote others, such as <script>, unescaped. */
function fromXhtml(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/<h2>.*?<\/h2>|<th>.*?<\/th>/g, "")
    .replace(/<h3>(.*?)<\/h3>/g, "\n\n#### $1\n\n")
    .replace(/<(xhtml:)?li>\s*(<p>\s*)?|<td>/g, "\n- ")
    .replace(/<xhtml:(p|div|br)\b[^>]*>/g, "\n\n")
    .replace(/<\/?(xhtml:\w+|div|ol|li|p|b|table|tbody|tr|td)\b[^>]*>/g, "")
    .replace(/ +/g, " ")
    .replace(/ ?\n ?/g, "\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
