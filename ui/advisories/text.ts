import { phrases } from "../i18n/language.ts";

export const text = phrases({
  withdrawn: [(date: string) => `Withdrawn on ${date}`, (date: string) => `Retirado el ${date}`],
  withdrawnBody: [
    "Its database no longer stands behind it, and it is not reported for any package.",
    "Su base de datos ya no lo respalda, y no se notifica para ningún paquete.",
  ],
  aliases: ["Also known as", "También conocido como"],
  cves: ["CVEs", "CVE"],
  original: ["Original", "Original"],
  details: ["Details", "Detalles"],
  alsoAffected: ["Packages that its aliases name", "Paquetes que nombran sus alias"],
  noPackages: [
    "The advisory names no package. That does not make any package safe.",
    "El aviso no nombra ningún paquete. Eso no significa que alguno sea seguro.",
  ],
  symbols: ["Affected symbols:", "Símbolos afectados:"],
});
