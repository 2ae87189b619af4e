import type { messages } from "../../../src/research/cve/messages.ts";
import type { messages as lookupMessages } from "../../../src/tools/cve/messages.ts";
import { moment } from "../format.ts";
import { type Area, area } from "./area.ts";
import { firstOf } from "./lists.ts";

export const cve: Area = [
  ...area<typeof messages>("cve", {
    record_unknown: ({ id, cause }) =>
      `${id} no está en la copia local y no se pudo descargar, así que se desconoce su ficha. ${cause} Para llenar la copia, ejecuta: vigia sync cve`,
    no_record: ({ id, as_of }) =>
      `A fecha de ${moment(as_of)} no hay ficha publicada de ${id}. El identificador puede estar mal escrito o solo reservado.`,
    kev_ahead_of_nvd: ({ id, as_of }) =>
      `A fecha de ${moment(as_of)} NVD no tiene ficha de ${id}, así que se desconocen su puntuación y las versiones afectadas. Lee el aviso del fabricante.`,

    never_loaded: () => "Nunca se ha cargado. Ejecuta: vigia sync cve",
    out_of_date: () => "Sin actualizar. Ejecuta: vigia sync cve.",
    years_missing: ({ years }) =>
      `A la copia local le faltan los archivos de ${years.join(", ")}, así que pueden faltar CVE de esos años.`,
    first_sync_unfinished: () =>
      "La primera sincronización de NVD sigue en marcha o se interrumpió. Espera a que termine, o ejecuta: vigia sync cve",

    service_timed_out: ({ service, seconds }) => `${service} no respondió en ${seconds} segundos.`,
    reply_without_record: ({ service, id }) => `La respuesta de ${service} no contiene una ficha legible de ${id}.`,
    nvd_refused: ({ cause }) =>
      `NVD rechazó la petición (${cause ?? "sin dar motivo"}). Revisa NVD_API_KEY y VIGIA_NVD_API_URL.`,
    nvd_throttled: ({ status, has_key }) =>
      `NVD está limitando las peticiones (HTTP ${status}). ${has_key ? "Reinténtalo en un momento" : "Define NVD_API_KEY para subir el límite"}.`,
    nvd_reply_without_list: () => "La respuesta de NVD no tiene una lista de CVE.",
    epss_reply_without_list: () => "La respuesta de EPSS no tiene una lista de puntuaciones.",
    kev_reply_unusable: ({ cause }) => `No se puede usar la respuesta de CISA: ${cause}.`,
    kev_refused: ({ cause, url }) =>
      `${cause} cisa.gov rechaza las direcciones de muchos proveedores de alojamiento. Para usar la copia de la propia CISA, define VIGIA_KEV_FEEDS_URL=${url}`,
    not_kev_catalogue: ({ cause }) => `no es el catálogo KEV (${cause})`,
    kev_date_form: ({ field }) => `${field}: escribe las fechas como 2026-01-31.`,
    kev_count_wrong: ({ declared, found }) => `declara ${declared} entradas y tiene ${found}`,
  }),
  ...area<typeof lookupMessages>("cve_lookup", {
    stands_for: ({ name, id }) => `${name} corresponde a ${id}.`,
    several_cves: ({ name, ids, more }) =>
      `${name} corresponde a varios CVE: ${firstOf(ids, more)}. Consulta cada uno por su identificador.`,
    advisory_without_cve: ({ id }) =>
      `La copia local de OSV no da ningún CVE para el aviso ${id}. Escribe ese identificador en el buscador para abrirlo.`,
    advisory_of: ({ id, ids, more }) => `${id} es un aviso sobre ${firstOf(ids, more)}.`,
    no_cve_known: ({ id, is_mirrored }) =>
      `${id} es el identificador de un aviso, y la copia local de OSV ${is_mirrored ? "no da ningún CVE para él" : "no lo tiene"}.`,
    open_advisory: ({ id }) => `Abre el aviso en /advisories/${id}.`,
    advisory_not_mirrored: ({ id }) =>
      `${id} no es un CVE, sino un aviso, y no está en la copia local de OSV, así que se desconoce su CVE. Escribe ese identificador en el buscador para abrirlo.`,
  }),
];
