import { counted, number } from "../i18n/format.ts";
import { phrases } from "../i18n/language.ts";

export const text = phrases({
  title: ["Packages", "Paquetes"],
  lead: [
    "Known advisories for one package, or for a whole lockfile.",
    "Avisos conocidos de un paquete o de un archivo de bloqueo entero.",
  ],
  lookUp: ["Look up a package", "Consultar un paquete"],
  ecosystem: ["Ecosystem", "Ecosistema"],
  release: ["Release", "Versión del sistema"],
  suchAs: [(example: string) => `Such as ${example}`, (example: string) => `Como ${example}`],
  package: ["Package", "Paquete"],
  packageHint: ["A name, or an advisory id", "Un nombre o el id de un aviso"],
  version: ["Version (optional)", "Versión (opcional)"],
  check: ["Check", "Comprobar"],
  drop: ["Audit a lockfile or SBOM", "Auditar un archivo de bloqueo o SBOM"],
  dropHint: [
    "Drop package-lock.json, poetry.lock, go.mod, Cargo.lock, CycloneDX, SPDX…",
    "Suelta package-lock.json, poetry.lock, go.mod, Cargo.lock, CycloneDX, SPDX…",
  ],
  tooLarge: [
    (limit: string) => `This file is over ${limit}. Audit it with: vigia audit PATH`,
    (limit: string) => `El archivo supera ${limit}. Audítalo con: vigia audit RUTA`,
  ],
  advisories: ["Advisories", "Avisos"],
  advisory: ["Advisory", "Aviso"],
  summary: ["Summary", "Resumen"],
  fixedIn: ["Fixed in", "Corregido en"],
  noFix: ["No fix", "Sin corrección"],
  malicious: ["Malicious package", "Paquete malicioso"],
  none: ["No advisory was found", "No se encontró ningún aviso"],
  noVerdict: [
    "This result gives no verdict. Check the package at its version for one.",
    "Este resultado no da un veredicto. Para obtenerlo, comprueba el paquete con su versión.",
  ],
  noAuditVerdict: [
    "No advisory was found, but this result was stored without a verdict. Audit the file again for one.",
    "No se encontró ningún aviso, pero este resultado se guardó sin veredicto. Audita de nuevo el archivo para obtenerlo.",
  ],
  alsoUnchecked: [
    (count: number) => `Not checked: ${number(count)}. There may be more than is listed here.`,
    (count: number) => `Sin comprobar: ${number(count)}. Puede haber más de lo que figura aquí.`,
  ],
  affectedCount: [
    (count: number) => `Advisories affect ${counted(count, "package")}.`,
    (count: number) => `Hay avisos que afectan a ${counted(count, "paquete")}.`,
  ],
  passedOver: ["Needs no checking", "No necesita comprobación"],
  ratedBy: [(name: string) => `${name}'s own rating`, (name: string) => `Valoración de ${name}`],
  leftOut: [
    (count: number) => `${number(count)} more are not shown.`,
    (count: number) => `Hay ${number(count)} más que no se muestran.`,
  ],
  undecided: ["May apply: versions could not be compared", "Pueden aplicar: no se pudieron comparar las versiones"],
  checked: ["Packages checked", "Paquetes comprobados"],
  vulnerable: ["With advisories", "Con avisos"],
  exploited: ["Known exploited", "Con explotación conocida"],
  notChecked: ["Not checked", "Sin comprobar"],
  ignored: ["Ignored", "Ignorados"],
  reason: ["Reason", "Motivo"],
  expires: ["Until", "Hasta"],
  advisoryCount: [
    (count: number) => counted(count, "advisory", "advisories"),
    (count: number) => counted(count, "aviso"),
  ],
  upgradeTo: ["Upgrade to", "Actualiza a"],
  bestIs: [(clears: number) => `Clears ${clears}:`, (clears: number) => `Corrige ${clears}:`],
  noSafeVersion: ["No safe version", "Sin versión segura"],
});
