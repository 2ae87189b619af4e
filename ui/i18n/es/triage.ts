import type { messages } from "../../../src/triage/messages.ts";
import { formatNames } from "../../triage/text.ts";
import { bytes, counted, number } from "../format.ts";
import { type Area, area } from "./area.ts";
import { allOf, anyOf, quoted } from "./lists.ts";

const TAKES =
  "El triaje admite texto con identificadores como CVE-2021-44228 o GHSA-jfh8-c2jp-5v3q: un correo, un ticket, una tabla " +
  "o una exportación de Nessus, OpenVAS, Qualys, Trivy, Grype o SARIF.";

export const triage: Area = area<typeof messages>("triage", {
  no_ids: ({ format, rows }) =>
    `La entrada se leyó como ${formatNames[format]}${rows > 0 ? ` (${counted(rows, "fila")})` : ""}, y no tiene ningún identificador de CVE ni de aviso. ` +
    `No se ordenó nada, lo que no descarta el riesgo. ${TAKES}`,
  not_text: () =>
    `La entrada no es texto. Descomprime un archivo comprimido, y guarda una hoja de cálculo como CSV o un PDF como texto. ${TAKES}`,
  text_or_file: ({ field }) => `Indica text o ${field}, pero no ambos.`,
  file_too_large: ({ max_bytes }) =>
    `La entrada puede ocupar como máximo ${bytes(max_bytes)}. Exporta menos equipos, u omite las descripciones.`,
  too_many_ids: ({ max_ids }) =>
    `La entrada nombra más de ${number(max_ids)} identificadores distintos. Divídela en partes.`,
  too_many_pairs: ({ max_pairs }) =>
    `La entrada tiene más de ${number(max_pairs)} pares de identificador y activo. Exporta menos equipos cada vez.`,
  list_too_long: ({ max_chars }) =>
    `Con los activos de cada identificador, la lista pasaría de ${number(max_chars)} caracteres. Exporta menos equipos cada vez.`,
  too_many_values: ({ max_values }) => `El JSON tiene más de ${number(max_values)} valores. Divídelo en partes.`,
  damaged: ({ line, cause }) =>
    `La entrada está cortada o dañada${line === undefined ? "" : ` en la línea ${number(line)}`}. ${cause} ` +
    "No se ordenó nada, porque una parte parecería el total. Vuelve a exportarla.",
  quote_not_closed: () => "Una celda entre comillas no se cierra.",
  nested_too_deep: ({ max_depth }) => `Tiene más de ${max_depth} niveles de anidamiento.`,
  attachment_damaged: ({ name, cause }) => `En el adjunto ${name}: ${cause}`,
  upload_cut: ({ name }) =>
    `${name} es demasiado largo para haberse guardado entero, así que su lista quedaría incompleta. Usa la página Triaje, o: vigia triage ARCHIVO`,

  rows_without_id: ({ count, rows }) =>
    `Filas sin identificador de CVE ni de aviso, que no se pudieron ordenar: ${number(count)} de ${number(rows)}. Míralas en la entrada.`,
  only_mentioned: ({ count }) =>
    `Sin ordenar: ${number(count)} CVE que la entrada solo menciona, por ejemplo en una descripción o una referencia.`,
  set_aside: ({ count, statuses }) =>
    `Se dejó aparte: ${counted(count, "identificador", "identificadores")} en activos de los que la entrada dice ${anyOf(statuses.map(quoted))}.`,
  ragged_rows: ({ count, line }) =>
    `La tabla puede estar cortada o dañada: ${counted(count, "fila no coincide", "filas no coinciden")} con la cabecera, desde la línea ${number(line)}. ` +
    "Revísalo en la entrada.",
  fewer_than_declared: ({ declared, found }) =>
    `El informe está incompleto: declara ${counted(declared, "resultado")} y contiene ${number(found)}. Expórtalo entero.`,
  scan_unfinished: ({ status }) => `El escaneo no había terminado: su estado es «${status}».`,
  scanner_remark: ({ hosts, remark }) => `El informe dice de ${hosts}: «${remark}».`,
  scan_failed: () => "El informe dice que su escaneo falló, así que pueden faltar hallazgos.",
  quoted_report_damaged: ({ cause }) =>
    `El informe incluido en el texto está cortado o dañado. ${cause} Se tomaron todos sus identificadores, también los que solo menciona.`,
  mail_cut: () => "El correo está cortado: su última parte no termina. Pueden faltar identificadores.",
  attachment_read: ({ name, format }) => `El adjunto ${name} se leyó como ${formatNames[format]}.`,
  attachment_not_read: ({ name }) =>
    `El adjunto ${name} no se leyó. Si contiene identificadores, guárdalo como texto o CSV y haz su triaje.`,
  nickname_read: ({ name, ids }) => `${name} se leyó como ${allOf(ids)}.`,
  hosts_from_prose: () =>
    "Los equipos se asociaron a los identificadores por su posición en el texto. Compruébalos en él.",
  hosts_untied: ({ count, hosts }) =>
    `El texto nombra ${counted(count, "equipo")} lejos de cualquier identificador: ${hosts.join(", ")}${count > hosts.length ? " y otros" : ""}.`,
  unrated: ({ count, ids }) =>
    `Al final por falta de puntuación, lo que no dice nada del riesgo: ${ids.join(", ")}${count > ids.length ? ` y ${number(count - ids.length)} más` : ""}. Una sincronización puede traerla.`,
  more_notes: () => "Había más notas que estas.",
  order_unsure: ({ names }) =>
    `El orden no es fiable sin ${allOf(names)}: un fallo explotado puede estar en cualquier lugar de la lista.`,

  malformed: () => "No es un identificador de CVE bien formado. Busca una errata en la entrada.",
  foreign_id: () => "No es un identificador de CVE ni de una base de datos incluida en OSV. Consúltalo con su emisor.",
  rejected: ({ explanation }) => `El CVE se rechazó. ${explanation}`,
  withdrawn: ({ date, cves }) => `El aviso se retiró el ${date}.${cves.length > 0 ? ` Consulta ${allOf(cves)}.` : ""}`,
  fetch_timed_out: ({ seconds }) => `NVD no respondió en ${seconds} segundos.`,
  no_such_cve: () => "Ninguna fuente tiene su ficha. Puede estar reservado o mal escrito.",
  cve_not_mirrored: () => "No está en la copia local. Ejecuta `vigia sync cve`, o consúltalo con `vigia cve ID`.",
  advisory_not_mirrored: () =>
    "No está en la copia local de OSV. Ejecuta `vigia sync osv`, o consúltalo con `vigia advisory ID`.",
  source_not_loaded: ({ name, mirror }) =>
    `La fuente ${name} no está cargada, así que no se sabe nada de él. Ejecuta: vigia sync ${mirror}`,
});
