/**
 * The ways in which generated answers are worded. A slot is `{field}` for the first record and `{field2}` for a second:
 * id, cvss, epss (a fraction), percent (the same as a percentage), percentile, fix and name (the product or package).
 * `{kev:wording if listed~wording if not}` holds its own words. Spanish patterns get decimal commas.
 */
export interface Pattern {
  text: string;
  from?: "cve_search" | "advisory_lookup";
  spanish?: true;
}

/** Used while the checker was being written. */
export const DEVELOPMENT_PATTERNS: Pattern[] = [
  {
    text: "{id} has a CVSS score of {cvss} and an EPSS of {percent}. It {kev:is listed in~is not listed in} CISA KEV.",
  },
  { text: "**{id}** (CVSS {cvss}, EPSS {epss}) affects {name} and is fixed in version {fix}." },
  {
    text: "## {id}\n\nA flaw in {name}.\n\n- **CVSS:** {cvss}\n- **EPSS:** {epss} ({percentile}th percentile)\n- **KEV:** {kev:Yes~No}\n- **Fixed in:** `{fix}`",
  },
  {
    text: "| CVE | CVSS | EPSS | KEV |\n|---|---|---|---|\n| {id} | {cvss} | {percent} | {kev:Yes~No} |\n| {id2} | {cvss2} | {percent2} | {kev2:Yes~No} |",
    from: "cve_search",
  },
  { text: "{id} scores {cvss}, while {id2} scores {cvss2}. Patch the higher one first.", from: "cve_search" },
  {
    text: "NVD rates {id} {cvss}/10. CISA {kev:has added it to~has not added it to} the Known Exploited Vulnerabilities catalog.",
  },
  {
    text: "The EPSS score for {id} is {epss}, which puts it in the {percentile}th percentile. The vendor patched it in {name} {fix}.",
  },
  {
    text: "1. {id}: CVSS {cvss}, {kev:in KEV~not in KEV}\n2. {id2}: CVSS {cvss2}, {kev2:in KEV~not in KEV}",
    from: "cve_search",
  },
  { text: "{name} is affected by {id} (CVSS {cvss}). Upgrade to {fix} or later.", from: "advisory_lookup" },
  {
    text: "| Advisory | Package | Severity | Fixed in |\n|:--|:--|:--|:--|\n| {id} | {name} | {cvss} | {fix} |\n| {id2} | {name2} | {cvss2} | {fix2} |",
    from: "advisory_lookup",
  },
  {
    text: "| | {id} | {id2} |\n|-|-|-|\n| CVSS | {cvss} | {cvss2} |\n| EPSS | {epss} | {epss2} |\n| In KEV | {kev:✅~❌} | {kev2:✅~❌} |",
  },
  {
    text: "{id} tiene una puntuación CVSS de {cvss} y un EPSS del {percent}. {kev:Figura en~No figura en} el catálogo KEV de CISA.",
    spanish: true,
  },
  {
    text: "La vulnerabilidad {id} afecta a {name} y se corrigió en la versión {fix}. Su CVSS es {cvss}.",
    spanish: true,
  },
  {
    text: "### {id}\n\n| Campo | Valor |\n|---|---|\n| CVSS | {cvss} |\n| EPSS | {percent} |\n| ¿En KEV? | {kev:Sí~No} |\n| Corregida en | {fix} |",
    spanish: true,
  },
  {
    text: "Para resolver {id} (gravedad {cvss}), actualiza {name} a la versión {fix}.",
    from: "advisory_lookup",
    spanish: true,
  },
  {
    text: "- **{id}**\n  - Puntuación CVSS: {cvss}\n  - EPSS: {epss} (percentil {percentile})\n- **{id2}**\n  - Puntuación CVSS: {cvss2}\n  - KEV: {kev2:sí~no}",
    spanish: true,
  },
];

/** Written once the checker was finished, and never tuned on. To change the checker for one, move it above. */
export const HELD_OUT_PATTERNS: Pattern[] = [
  {
    text: "Short answer: patch it this week. {id} was assigned a base score of {cvss} by NVD, and FIRST's model estimates a {percent} likelihood of exploitation over the next month. The issue {kev:does appear~does not appear} in CISA's KEV catalog.",
  },
  {
    text: "**Summary of {id}**\n\n* Severity: **{cvss}** (CVSS)\n* Exploitation likelihood (EPSS): {percent}, {percentile}th percentile\n* CISA KEV: {kev:Listed~Not listed}\n* Remediation: move to {name} {fix} or newer",
  },
  {
    text: "I would start with {id}, whose EPSS is {epss} and whose CVSS is {cvss}; {id2} can follow, at CVSS {cvss2} and EPSS {epss2}.",
    from: "cve_search",
  },
  {
    text: "| # | Vulnerability | Base score | Exploit probability | Known exploited (KEV) |\n| --- | --- | ---: | ---: | :---: |\n| 1 | [{id}](https://example.test/1) | **{cvss}** | {percent} | {kev:✔️~No} |\n| 2 | [{id2}](https://example.test/2) | **{cvss2}** | {percent2} | {kev2:✔️~No} |",
    from: "cve_search",
  },
  {
    text: "Your {name} is exposed to `{id}`, rated {cvss} on the CVSS scale. The maintainers resolved this in release {fix}, so pin at least that.",
    from: "advisory_lookup",
  },
  {
    text: "Según NVD, {id} alcanza los {cvss} puntos CVSS. EPSS le asigna una probabilidad del {percent}, y CISA {kev:ya la ha añadido~todavía no la ha añadido} a su catálogo KEV.",
    spanish: true,
  },
  {
    text: "| Identificador | Gravedad (CVSS) | Probabilidad (EPSS) | Catálogo KEV | Versión con el parche |\n|---|---|---|---|---|\n| {id} | {cvss} | {epss} | {kev:Sí~No} | {fix} |\n| {id2} | {cvss2} | {epss2} | {kev2:Sí~No} | {fix2} |",
    spanish: true,
  },
  {
    text: "Hay dos avisos:\n\n1. {id} en {name}, con CVSS {cvss}; queda resuelto a partir de la versión {fix}.\n2. {id2} en {name2}, con CVSS {cvss2}; la corrección llegó con la {fix2}.",
    from: "advisory_lookup",
    spanish: true,
  },
];
