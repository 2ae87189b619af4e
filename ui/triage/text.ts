import type { Format } from "../../src/triage/formats.ts";
import { number } from "../i18n/format.ts";
import { phrases } from "../i18n/language.ts";

export const text = phrases({
  title: ["Triage", "Triaje"],
  lead: [
    "Rank the vulnerabilities in a mail, a ticket or a scanner's export: known exploitation first, then its likelihood, then severity.",
    "Ordena las vulnerabilidades de un correo, un ticket o el informe de un escáner: primero la explotación conocida, luego su probabilidad y luego la gravedad.",
  ],
  paste: ["Text with CVE or advisory ids", "Texto con identificadores de CVE o de avisos"],
  example: [
    "CVE-2021-44228 on app01.example.com, and GHSA-jfh8-c2jp-5v3q",
    "CVE-2021-44228 en app01.example.com, y GHSA-jfh8-c2jp-5v3q",
  ],
  rank: ["Rank", "Ordenar"],
  drop: ["Or drop an export", "O suelta un informe"],
  dropHint: [
    "Nessus, OpenVAS, Qualys, Trivy, Grype, SARIF, CSV or .eml. It is not stored.",
    "Nessus, OpenVAS, Qualys, Trivy, Grype, SARIF, CSV o .eml. No se guarda.",
  ],
  tooLarge: [
    (limit: string) => `A file may be at most ${limit}. For a larger one, use: vigia triage FILE`,
    (limit: string) => `Un archivo puede ocupar ${limit} como máximo. Para uno mayor, usa: vigia triage FILE`,
  ],
  pasted: ["Pasted text", "Texto pegado"],
  readAs: [(format: string) => `Read as ${format}.`, (format: string) => `Leído como ${format}.`],
  ranked: ["Ranked", "Ordenadas"],
  exploited: ["Known exploited", "Con explotación conocida"],
  assets: ["Assets", "Activos"],
  ranking: ["Most urgent first", "Las más urgentes primero"],
  id: ["Id", "Identificador"],
  summary: ["Summary, fix and assets", "Resumen, corrección y activos"],
  due: [(date: string) => `Due ${date}`, (date: string) => `Vence el ${date}`],
  ransomware: ["Ransomware", "Ransomware"],
  malicious: ["Malicious", "Malicioso"],
  fixedIn: ["fixed in", "corregido en"],
  noFix: ["no fixed version is listed", "no consta ninguna versión corregida"],
  more: [(count: number) => `and ${number(count)} more`, (count: number) => `y ${number(count)} más`],
  unknown: ["Unknown ids", "Identificadores desconocidos"],
  unknownBody: [
    "Some ids could not be ranked. They may be as urgent as any below.",
    "Algunos identificadores no se pudieron ordenar. Pueden ser tan urgentes como los demás.",
  ],
  reason: ["Reason", "Motivo"],
  setAside: ["Set aside", "Apartadas"],
  markedAs: ["The input marks it as", "La entrada la marca como"],
});

export const formatNames = phrases<Record<Format, string>>({
  nessus_xml: ["Nessus XML", "XML de Nessus"],
  nessus_csv: ["Nessus CSV", "CSV de Nessus"],
  openvas_xml: ["OpenVAS XML", "XML de OpenVAS"],
  openvas_csv: ["OpenVAS CSV", "CSV de OpenVAS"],
  qualys_xml: ["Qualys XML", "XML de Qualys"],
  qualys_csv: ["Qualys CSV", "CSV de Qualys"],
  trivy_json: ["Trivy JSON", "JSON de Trivy"],
  trivy_table: ["a Trivy table", "tabla de Trivy"],
  grype_json: ["Grype JSON", "JSON de Grype"],
  grype_table: ["a Grype table", "tabla de Grype"],
  sarif: ["SARIF", "SARIF"],
  json: ["JSON", "JSON"],
  table: ["a table", "tabla"],
  mail: ["a mail", "correo"],
  html: ["HTML", "HTML"],
  text: ["plain text", "texto sin formato"],
});
