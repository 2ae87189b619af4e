/** The public sources. To add one, add a declaration here: see docs/knowledge-base.md. */
import type { Draft, KbSource, Page } from "./document.ts";
import { TLDR_COMMANDS } from "./tldr-commands.ts";

const SHARE_ALIKE = "CC-BY-SA-4.0";
/** Shorter pages only say that their subject has moved. */
const STUB_CHARS = 400;

function owasp(name: string): Pick<KbSource, "name" | "license" | "attribution"> {
  return { name, license: SHARE_ALIKE, attribution: `${name}, OWASP Foundation and contributors` };
}

function amazon(name: string): Pick<KbSource, "name" | "license" | "attribution"> {
  return { name, license: SHARE_ALIKE, attribution: `${name}, Amazon.com, Inc. or its affiliates` };
}

const MITRE_CTI = { repo: "mitre/cti", commit: "421deacb77191b38bdd1bf63268954e93da91365" };

export const KB_SOURCES: readonly KbSource[] = [
  {
    id: "owasp-cheatsheets",
    ...owasp("OWASP Cheat Sheet Series"),
    repo: "OWASP/CheatSheetSeries",
    commit: "6b8819da79e0537d072e04296ffa3adfc94ba881",
    // The filter evasion sheet is a list of payloads, not guidance.
    paths: /^cheatsheets\/(?!XSS_Filter_Evasion)[^/]+\.md$/,
    domains: ["web"],
    alsoIn: {
      api: /REST|GraphQL|gRPC|OAuth2|JSON_Web_Token|Web_Service|Microservices|Mass_Assign|WebSocket/,
      cloud:
        /Docker|Kubernetes|Cloud|Infrastructure_as_Code|Serverless|CI_CD|GitHub_Actions|Secrets_Management|Zero_Trust|Multi_Tenant|Network_Segmentation/,
      mobile: /Mobile|Pinning/,
    },
    keywords: "OWASP best practices prevent secure",
    url: ({ stem }) => `https://cheatsheetseries.owasp.org/cheatsheets/${stem}.html`,
    skip: ({ body }) => body.length < STUB_CHARS,
  },
  {
    id: "owasp-wstg",
    ...owasp("OWASP Web Security Testing Guide"),
    repo: "OWASP/wstg",
    commit: "2fab1ade827ee2336f14b7c695014191b7e2f3e1",
    paths: /^document\/[2-6][^/]*\/(?!C-Fuzzing).+\.md$/,
    domains: ["web", "offensive"],
    alsoIn: { api: /12-API_Testing|OAuth|JSON_Web_Tokens|Mass_Assign|WebSockets/, cloud: /Cloud_Storage/ },
    keywords: "OWASP WSTG web pentest test",
    url: ({ path }) => `https://owasp.org/www-project-web-security-testing-guide/latest/${sitePath(path)}`,
    // A short README is a chapter's table of contents.
    skip: ({ stem, body }) => body.length < (stem === "README" ? 3000 : STUB_CHARS),
    clean: (body) => body.replace(/^\|\s*ID\s*\|\n\|[ :-]+\|\n\|\s*WSTG-.*$/m, ""),
    describe: ({ body }) => ({ externalId: /^\|\s*(WSTG-[A-Z]+-\d+)\s*\|/m.exec(body)?.[1] ?? null }),
  },
  {
    id: "owasp-asvs",
    ...owasp("OWASP Application Security Verification Standard 5.0"),
    repo: "OWASP/ASVS",
    commit: "fe04986146b0db0a54d3eb2b9c755c78874ce910",
    paths: /^5\.0\/en\/0x([12]|92-)[^/]*\.md$/,
    domains: ["web"],
    alsoIn: { api: /-V(4|9|10)-/ },
    keywords: "OWASP ASVS verification requirements",
    describe: ({ title, body }) => ({
      otherIds: [
        ...[...title.matchAll(/^V(\d+) /g)].map(([, chapter]) => `ASVS V${chapter}`),
        ...[...body.matchAll(/\*\*(\d+\.\d+\.\d+)\*\*/g)].flatMap(([, rule]) => [`ASVS ${rule}`, `ASVS V${rule}`]),
      ].map((id) => ({ id })),
    }),
  },
  {
    id: "owasp-top10",
    ...owasp("OWASP Top 10:2025"),
    repo: "OWASP/Top10",
    commit: "66ebc4798d2ca72973967a20264bdeb70dcf0a13",
    paths: /^2025\/docs\/en\/[AX]\d\d[^/]*\.md$/,
    domains: ["web"],
    keywords: "OWASP Top 10 ten risk",
    url: ({ stem }) => `https://owasp.org/Top10/2025/${stem}/`,
    describe: rankedRisk,
  },
  {
    id: "owasp-api-top10",
    ...owasp("OWASP API Security Top 10 2023"),
    repo: "OWASP/API-Security",
    commit: "c697e4d031b7a4966863a4923f46d9c666c4b449",
    paths: /^editions\/2023\/en\/0xa[^/]*\.md$/,
    domains: ["api"],
    keywords: "OWASP API Top 10 ten risk",
    url: ({ stem }) => `https://owasp.org/API-Security/editions/2023/en/${stem}/`,
    describe: rankedRisk,
  },
  {
    id: "owasp-mastg",
    ...owasp("OWASP Mobile Application Security Testing Guide"),
    repo: "OWASP/mastg",
    commit: "6b0b7def269cf619643a9c4b2e0aa525368c9ee8",
    paths: /^(Document\/0x0[456]|(tests|tests-beta|techniques|tools|best-practices)\/(.+\/)?MASTG-)[^/]*\.md$/,
    domains: ["mobile"],
    alsoIn: { tools: /^tools\// },
    keywords: "OWASP MASTG mobile app",
    url: ({ path }) =>
      `https://mas.owasp.org/MASTG/${path.replace(/^Document\/|\.md$/g, "").replace(/^tests-beta/, "tests")}/`,
    skip: ({ front, body }) => /^(deprecated|placeholder)$/.test(String(front.status)) || /^\W*TBD\W*$/.test(body),
    clean: (body, pages) =>
      body.replace(/@(MAS[A-Z]+-[A-Z]+-\d+)/g, (_, id) => {
        const title = pages.find(({ stem }) => stem === id)?.title;
        return title ? `${title} (${id})` : id;
      }),
    describe: ({ path, stem, title }) => ({
      externalId: stem.startsWith("MASTG-") ? stem : null,
      tool: path.startsWith("tools/") ? title.replace(/ (for|-) (Android|iOS)$/, "") : null,
      keywords: /\/(android\/|0x05)/.test(path) ? "Android" : /\/(ios\/|0x06)/.test(path) ? "iOS" : "",
    }),
  },
  {
    id: "owasp-masvs",
    ...owasp("OWASP Mobile Application Security Verification Standard"),
    repo: "OWASP/masvs",
    commit: "c0db792d48206186874b8b10818e117226eb1d68",
    paths: /^(controls\/|Document\/[^/]*-MASVS-)[^/]*\.md$/,
    domains: ["mobile"],
    keywords: "OWASP MASVS mobile app control requirement",
    url: ({ path, stem }) =>
      path.startsWith("controls/") ? `https://mas.owasp.org/MASVS/controls/${stem}/` : undefined,
    describe({ stem, title, body }) {
      const statement = /^## Control\s+(.+)/m.exec(body)?.[1];
      return { externalId: stem.replace(/^\d+-/, ""), title: statement ? `${title}: ${statement}` : title };
    },
  },
  {
    id: "tldr",
    name: "tldr pages",
    license: "CC-BY-4.0",
    attribution: "tldr-pages team and contributors",
    repo: "tldr-pages/tldr",
    commit: "08e345f42639f67d99282813247ac670dc6e87cb",
    paths: new RegExp(`^pages/(common|linux|osx|windows)/(${TLDR_COMMANDS.join("|")})\\.md$`),
    domains: ["tools"],
    keywords: "command line tool example usage",
    skip: ({ body }) => body.includes("This command is an alias of"),
    // "[r]ead" points out an option's letter, and would split the word for search.
    clean: (body) => body.replace(/^- .*$/gm, (line) => line.replace(/\[(\w+)\]/g, "$1")),
    describe({ path, title }) {
      const platform = { linux: "Linux", osx: "macOS", windows: "Windows" }[path.split("/")[1] ?? ""];
      return { tool: title.split(" ")[0] ?? title, title: platform ? `${title} (${platform})` : title };
    },
  },
  {
    id: "aws-playbooks",
    ...amazon("AWS Customer Playbook Framework"),
    repo: "aws-samples/aws-customer-playbook-framework",
    commit: "36bc39622699e8019f26cce6721e456fd3cefefa",
    paths: /^docs\/[^/]+\.md$/,
    domains: ["cloud", "ir"],
    keywords: "AWS cloud incident response playbook",
    clean: (body) =>
      body.replace(/^(This document is provided for informational|© \d+ Amazon|This AWS Content is provided).*$/gm, ""),
  },
  {
    id: "aws-irp",
    ...amazon("AWS Incident Response Playbooks"),
    repo: "aws-samples/aws-incident-response-playbooks",
    commit: "ac15f416c67114a8fe962489211f96e40f5f9853",
    // Never ai-playbooks/, which holds instructions addressed to language models.
    paths: /^(playbooks\/.+|TRIAGE_GUIDE|REGULATORY_CONTEXT)\.md$/,
    domains: ["cloud", "ir"],
    keywords: "AWS cloud incident response playbook",
    describe: ({ title, fileTitle }) =>
      title.endsWith("Playbook Template") ? { title: `GuardDuty: ${fileTitle}` } : {},
  },
  {
    id: "pagerduty-ir",
    name: "PagerDuty Incident Response Documentation",
    license: "Apache-2.0",
    attribution: "PagerDuty Incident Response Documentation, © 2016 PagerDuty, Inc.",
    repo: "PagerDuty/incident-response-docs",
    commit: "e8a6182e031ee14526e41eadc42f3b44aaa3397e",
    paths: /^docs\/(before|during|after|oncall|training|crisis|resources)\/.+\.md$/,
    domains: ["ir"],
    keywords: "PagerDuty incident response",
    url: ({ path }) => `https://response.pagerduty.com/${sitePath(path)}/`,
  },
  {
    id: "counteractive-ir",
    name: "Incident Response Plan Template",
    license: "Apache-2.0 AND CC-BY-3.0",
    attribution:
      "Incident Response Plan Template, © 2018 Counteractive Security; derived in part from PagerDuty and CERT Société Générale",
    repo: "counteractive/incident-response-plan-template",
    commit: "e75b810072a8276fdb6324682c37017c877744ef",
    paths: /^(during|after|playbooks\/playbook-[^/]+|roles\/role-[^/]+|reference\/[^/]+)\.md$/,
    domains: ["ir"],
    keywords: "incident response plan",
    describe: ({ title }) => ({ title: title.replace(" for {{COMPANY_NAME}}", "") }),
  },
  {
    id: "mitre-attack",
    name: "MITRE ATT&CK for Enterprise",
    license: "LicenseRef-MITRE-ATTACK",
    attribution:
      "© 2025 The MITRE Corporation. This work is reproduced and distributed with the permission of The MITRE Corporation.",
    ...MITRE_CTI,
    paths: "enterprise-attack/enterprise-attack.json",
    format: "attack",
    domains: ["attack"],
  },
  {
    id: "mitre-capec",
    name: "MITRE CAPEC",
    license: "LicenseRef-MITRE-CAPEC",
    attribution: "CAPEC, © 2007-2023 The MITRE Corporation",
    ...MITRE_CTI,
    paths: "capec/2.1/stix-capec.json",
    format: "capec",
    domains: ["offensive"],
  },
];

/** Built into the program, so that a new install has something to answer from. */
export const CWE_SOURCE = {
  id: "cwe",
  name: "MITRE CWE",
  license: "LicenseRef-MITRE-CWE",
  attribution: "CWE, © 2006-2024 The MITRE Corporation",
} as const;

/** Without the top folder and the extension. */
function sitePath(path: string): string {
  return encodeURI(path.replace(/^[^/]+\/|\.md$/g, ""));
}

/** "A01:2025 Broken Access Control" is also asked for as "A01". */
function rankedRisk({ title }: Page): Partial<Draft> {
  const [id, short] = /^([A-Z]+\d+):\d{4}/.exec(title) ?? [];
  return id && short ? { externalId: id, otherIds: [{ id: short }] } : {};
}
