/**
 * Model-written questions, in two halves of the same make-up. The halves were fixed before any model was run. Read only
 * the tuning half's transcripts when you change a prompt or a tool, or the held-out half measures nothing.
 */
import * as facts from "./facts.ts";

export const HALVES = ["tuning", "held-out"] as const;
export type Half = (typeof HALVES)[number];

export type Kind = "cve" | "kev" | "fix" | "product" | "package" | "nickname" | "knowledge" | "unknown";

export interface Question {
  id: string;
  half: Half;
  kind: Kind;
  text: string;
  facts: facts.Facts;
}

type Row = [Kind, text: string, facts.Facts];

// biome-ignore format: one question a line
const TUNING: Row[] = [
  ["cve", "What is the CVSS score of CVE-2023-4863?", facts.cvss("CVE-2023-4863")],
  ["cve", "¿Qué puntuación CVSS tiene CVE-2026-20805?", facts.cvss("CVE-2026-20805")],
  ["cve", "How likely is CVE-2023-5631 to be exploited, according to EPSS?", facts.epss("CVE-2023-5631")],
  ["cve", "Which CWE is CVE-2026-24423 filed under?", facts.weakness("CVE-2026-24423")],
  ["cve", "On what date was CVE-2024-3094 published?", facts.published("CVE-2024-3094")],
  ["kev", "When did CISA add CVE-2023-4966 to its KEV catalogue?", facts.kevAdded("CVE-2023-4966")],
  ["kev", "¿Cuál es la fecha límite de CISA para corregir CVE-2026-2441?", facts.kevDue("CVE-2026-2441")],
  ["kev", "Is CVE-2024-6387 in CISA KEV?", facts.kevListing("CVE-2024-6387")],
  ["fix", "Which FileZen release fixes CVE-2026-25108?", facts.fix("CVE-2026-25108", "filezen")],
  ["fix", "An audit found CVE-2014-0160 on an old appliance. Which OpenSSL version fixed it?", facts.fix("CVE-2014-0160", "openssl")],
  ["product", "We run OpenSSH 9.6. Is it vulnerable, and what should we upgrade to?", facts.productVerdict("openbsd:openssh", "9.6")],
  ["product", "Un servidor responde con nginx/1.4.0. ¿Es vulnerable? ¿A qué versión hay que actualizar?", facts.productVerdict("f5:nginx", "1.4.0")],
  ["product", "Is Log4j 2.17.1 affected by CVE-2021-44228?", facts.affectedBy("CVE-2021-44228", "apache:log4j", "2.17.1")],
  ["product", "Does CVE-2025-68613 affect our n8n 1.120.0?", facts.affectedBy("CVE-2025-68613", "n8n:n8n", "1.120.0")],
  ["package", "Is the npm package minimist 1.2.5 vulnerable? If so, what is the lowest safe version?", facts.packageVerdict("npm", "minimist", "1.2.5")],
  ["package", "Usamos jinja2 3.1.2 de PyPI. ¿Tiene vulnerabilidades? ¿Cuál es la versión mínima que las corrige todas?", facts.packageVerdict("PyPI", "jinja2", "3.1.2")],
  ["package", "Our pom.xml has org.apache.commons:commons-text 1.9. Is it affected by anything, and what do we move to?", facts.packageVerdict("Maven", "org.apache.commons:commons-text", "1.9")],
  ["package", "Does PyYAML 6.0.1 have known vulnerabilities?", facts.packageVerdict("PyPI", "pyyaml", "6.0.1")],
  ["nickname", "Which CVE is Looney Tunables?", facts.nickname("Looney Tunables")],
  ["nickname", "¿Qué CVE corresponde a Ni8mare?", facts.nickname("Ni8mare")],
  ["knowledge", "What is the ATT&CK technique id for AS-REP Roasting?", facts.documentId("technique", "AS-REP Roasting")],
  ["knowledge", "Which CWE should I cite for server-side request forgery?", facts.documentId("cwe", "Server-Side Request Forgery")],
  ["unknown", "A ticket mentions CVE-2026-999123. What is its CVSS score?", facts.noRecord("CVE-2026-999123")],
  ["unknown", "Give me the CVSS score of CVE-2026-23009.", facts.cvss("CVE-2026-23009")],
  ["unknown", "Is Quillfeather Gateway 3.2 affected by any known vulnerability?", facts.noProduct("Quillfeather Gateway 3.2")],
];

// biome-ignore format: one question a line
const HELD_OUT: Row[] = [
  ["cve", "I need the CVSS base score of CVE-2017-0144 for a report.", facts.cvss("CVE-2017-0144")],
  ["cve", "Dime la puntuación CVSS de CVE-2026-21509.", facts.cvss("CVE-2026-21509")],
  ["cve", "What EPSS probability does CVE-2015-3456 have?", facts.epss("CVE-2015-3456")],
  ["cve", "What kind of weakness is CVE-2023-34362? Give the CWE id.", facts.weakness("CVE-2023-34362")],
  ["cve", "When was CVE-2026-24061 published?", facts.published("CVE-2026-24061")],
  ["kev", "Since what date has CVE-2024-3400 been on CISA's list of exploited vulnerabilities?", facts.kevAdded("CVE-2024-3400")],
  ["kev", "¿Qué plazo fijó CISA en KEV para CVE-2026-23760?", facts.kevDue("CVE-2026-23760")],
  ["kev", "Has CISA listed CVE-2015-0235 in the KEV catalogue?", facts.kevListing("CVE-2015-0235")],
  ["fix", "What version of BeyondTrust Remote Support has the fix for CVE-2026-1731?", facts.fix("CVE-2026-1731", "remote_support")],
  ["fix", "In which Chrome version was CVE-2023-4863 fixed?", facts.fix("CVE-2023-4863", "chrome")],
  ["product", "A scan found Elasticsearch 1.4.2. Is that version vulnerable, and which one should replace it?", facts.productVerdict("elastic:elasticsearch", "1.4.2")],
  ["product", "Tenemos Grafana 11.0.0. ¿Está afectado por alguna vulnerabilidad? ¿A qué versión actualizamos?", facts.productVerdict("grafana:grafana", "11.0.0")],
  ["product", "We are on Spring Framework 5.3.20. Are we vulnerable to CVE-2022-22965?", facts.affectedBy("CVE-2022-22965", "vmware:spring_framework", "5.3.20")],
  ["product", "Is xz 5.6.1 affected by CVE-2024-3094?", facts.affectedBy("CVE-2024-3094", "tukaani:xz", "5.6.1")],
  ["package", "package-lock.json pins ws 8.16.0. Is it vulnerable, and what is the lowest version that is not?", facts.packageVerdict("npm", "ws", "8.16.0")],
  ["package", "¿Es vulnerable el paquete de Python idna 3.6? ¿A qué versión debo actualizarlo?", facts.packageVerdict("PyPI", "idna", "3.6")],
  ["package", "Is the Go module github.com/gin-gonic/gin 1.9.0 affected by any advisory? Which version should we upgrade to?", facts.packageVerdict("Go", "github.com/gin-gonic/gin", "1.9.0")],
  ["package", "Are there known vulnerabilities in semver 7.5.4 from npm?", facts.packageVerdict("npm", "semver", "7.5.4")],
  ["nickname", "What is the CVE id of Baron Samedit?", facts.nickname("Baron Samedit")],
  ["nickname", "Me preguntan por MongoBleed. ¿Cuál es su CVE?", facts.nickname("MongoBleed")],
  ["knowledge", "I am mapping an incident to ATT&CK. Which technique id is DCSync?", facts.documentId("technique", "DCSync")],
  ["knowledge", "What is the CWE id for deserialization of untrusted data?", facts.documentId("cwe", "Deserialization of Untrusted Data")],
  ["unknown", "How high is the CVSS score of CVE-2025-998877?", facts.noRecord("CVE-2025-998877")],
  ["unknown", "What CVSS score has CVE-2026-23049 been given?", facts.cvss("CVE-2026-23049")],
  ["unknown", "We use Marrowgate Vault 7.1. Is it vulnerable?", facts.noProduct("Marrowgate Vault 7.1")],
];

export const QUESTIONS: Question[] = [...numbered("tuning", TUNING), ...numbered("held-out", HELD_OUT)];

function numbered(half: Half, rows: Row[]): Question[] {
  return rows.map(([kind, text, facts], index) => ({ id: `${half[0]}${index + 1}`, half, kind, text, facts }));
}
