/** Made-up tool results. */
export const A = "CVE-2031-1001";
export const B = "CVE-2031-2002";
export const GHSA = "GHSA-aaaa-bbbb-cccc";

export const sources = (status = "ok") =>
  ["nvd", "epss", "kev"].map((name) => ({ name, status, fetched_at: null, as_of: "2031-06-30" }));

const score = (value, severity, version = "3.1", source = "nvd@nist.gov") => ({
  version,
  score: value,
  severity,
  vector: "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H",
  source,
});

const row = (vendor, product, at_least, below) => ({
  vendor,
  product,
  cpe: null,
  range: `>= ${at_least}, < ${below}`,
  fixed: below,
  source: "nvd",
  bounds: { at_least, below },
});

export const cveA = {
  id: A,
  description: "Acme Porter mishandles paths.",
  published: "2031-01-10T10:00:00.000Z",
  modified: "2031-04-01T10:00:00.000Z",
  cvss: score(9.8, "CRITICAL"),
  scores: [score(9.8, "CRITICAL"), score(8.1, "HIGH", "3.1", "CISA-ADP"), score(9.3, "HIGH", "2.0")],
  cwes: [{ id: "CWE-22", name: "Path Traversal" }],
  affected: [
    row("acme", "porter", "2.0.0", "2.4.64"),
    row("acme", "porter", "1.0.0", "1.9.2"),
    row("acme", "proxy", "2.0.0", "2.4.66"),
    row("initech", "stapler", "2.0.0", "2.2.0"),
  ],
  packages: [{ ecosystem: "Debian:12", name: "porter", range: "< 2.4.50-1+deb12u2", fixed: "2.4.50-1+deb12u2" }],
  references: [{ url: "https://acme.example/advisories/1001", tags: [] }],
  epss: { score: 0.94358, percentile: 0.99961 },
  kev: {
    date_added: "2031-02-03",
    due_date: "2031-02-24",
    ransomware: "known",
    name: "",
    vendor: "Acme",
    product: "Porter",
  },
  sources: sources(),
};

export const cveB = {
  ...cveA,
  id: B,
  description: "Demo before 1.2.3 has an open redirect.",
  cvss: score(5.3, "MEDIUM"),
  scores: [score(5.3, "MEDIUM")],
  cwes: [{ id: "CWE-601", name: "Open Redirect" }],
  affected: [],
  packages: [],
  references: [{ url: "https://demo.example/2002", tags: [] }],
  epss: { score: 0.00042, percentile: 0.118 },
  kev: null,
};

const advisory = (id, cve, summary, value, severity, fixed) => ({
  id,
  aliases: [cve],
  url: `https://osv.dev/vulnerability/${id}`,
  summary,
  severity,
  scores: [score(value, severity)],
  cves: [{ id: cve, epss: { score: 0.02, percentile: 0.8 }, kev: null }],
  epss: { score: 0.02, percentile: 0.8 },
  kev: null,
  ranges: [`>= 4.0.0, < ${fixed}`],
  fixed: [fixed],
  references: [],
});

const advisories = [
  advisory(GHSA, "CVE-2031-3003", "Prototype pollution in demo-pkg", 7.5, "HIGH", "4.17.19"),
  advisory("GHSA-dddd-eeee-ffff", "CVE-2031-4004", "Command injection in demo-pkg", 6.1, "MEDIUM", "4.17.21"),
];
const installed = { ecosystem: "npm", name: "demo-pkg", version: "4.17.9" };

export const advisoryList = {
  data: advisories,
  total: 2,
  undecided: [],
  package: installed,
  upgrade_to: "4.17.21",
  upgrade_leaves: [],
  sources: sources(),
};

export const EVIDENCE = [
  { id: "a", tool: "cve_lookup", output: cveA },
  { id: "b", tool: "cve_lookup", output: cveB },
  {
    id: "audit",
    tool: "dependency_audit",
    output: { findings: [{ ...installed, advisories, safe_version: "4.17.21" }], sources: sources() },
  },
];
