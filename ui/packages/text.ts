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
  package: ["Package", "Paquete"],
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
  none: ["OSV lists no advisory for this", "OSV no recoge ningún aviso"],
  noneHint: ["That covers known flaws only.", "Esto solo abarca los fallos conocidos."],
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
  clean: ["No known advisory affects these packages", "Ningún aviso conocido afecta a estos paquetes"],
  cleanSoFar: [
    "No advisory affects the packages that were checked. That says nothing of the rest.",
    "Ningún aviso afecta a los paquetes comprobados. Del resto no se sabe nada.",
  ],
  advisoryCount: [
    (count: number) => counted(count, "advisory", "advisories"),
    (count: number) => counted(count, "aviso"),
  ],
  upgradeTo: ["Upgrade to", "Actualiza a"],
  bestIs: [(clears: number) => `Clears ${clears}:`, (clears: number) => `Corrige ${clears}:`],
  noSafeVersion: ["No safe version", "Sin versión segura"],
});
