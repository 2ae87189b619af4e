/** SBOMs have no fixed name. A file whose name hints at one is read, and counts if its text is plainly that of one. */

const HINT =
  /(^|[/._-])(s?bom|cdx|cyclonedx|spdx|att|attest(ations?)?|intoto|dsse|sigstore|statement|envelope)([._-][^/]{0,200})?$/i;
const TEXT_FILE = /\.(jsonl?|xml|att|sbom|cdx|spdx|intoto|dsse|sigstore|bundle)$/i;

const BARE =
  /"bomFormat"\s*:\s*"CycloneDX"|"spdxVersion"\s*:\s*"SPDX-2|<(\w+:)?bom\s[^>]{0,500}cyclonedx\.org\/schema\/bom/;

export const WRAPPED =
  /"payloadType"\s*:\s*"(application|text)|"predicateType"\s*:\s*"[a-z]{4}|"dsseEnvelope"\s*:\s*\{|"_type"\s*:\s*"https:\/\/in-toto\.io/;

export function mayBeSbom(path: string): boolean {
  return TEXT_FILE.test(path) && HINT.test(path);
}

export function isSbom(text: string): boolean {
  return BARE.test(text) || WRAPPED.test(text);
}
