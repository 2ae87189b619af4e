import type { messages } from "../../../src/research/advisories/records/messages.ts";
import { type Area, area } from "./area.ts";

export const advisoryRecords: Area = area<typeof messages>("advisory", {
  not_an_id: ({ typed }) =>
    `«${typed}» no es el identificador de un aviso, como GHSA-jfh8-c2jp-5v3q, PYSEC-2021-142 o DSA-5417-1. ` +
    "Para un paquete, indica su ecosistema y su nombre.",
  id_or_package: () => "Indica el nombre y el ecosistema de un paquete, o el identificador de un aviso.",

  no_such_id: ({ id }) => `OSV no tiene el aviso ${id}. Comprueba el identificador allí donde lo encontraste.`,
  none_for_cve: ({ id }) =>
    `OSV no tiene ningún aviso de ${id}. Solo cubre paquetes de código abierto, así que abre la ficha del CVE.`,
  id_unknown: ({ id, mirror, cause, next }) =>
    `Se desconoce si OSV tiene ${id}. ${mirror} La API de OSV no respondió. ${cause} ${next}`,
  not_in_mirror: ({ ecosystems, as_of }) =>
    `No está en la copia local, que solo contiene ${ecosystems.join(", ")}${as_of ? `, a fecha de ${as_of}` : ""}.`,
  not_kept: () =>
    "La copia local solo tiene su identificador: se retiró, o no se pudo leer en la última sincronización.",
  another_record: ({ id }) => `Envió ${id}, que no se había pedido.`,
  no_mirror: () => "No hay copia local de OSV.",
  sync_or_open: ({ url }) =>
    `Ejecuta \`vigia sync osv\` con su ecosistema indicado bajo [osv] en config.toml, o abre ${url}`,
  open_cve: ({ id }) => `Para ver la ficha del CVE, ejecuta \`vigia cve ${id}\`.`,

  withdrawn: ({ id, date }) =>
    `${id} se RETIRÓ el ${date}. Su base de datos ya no lo respalda, y no se notifica para ningún paquete.`,
  opened_as: ({ typed, ids }) => `${typed} se encontró en ${ids.join(", ")}.`,
  only_mirrored: ({ ecosystems }) => `Solo se buscó en los ecosistemas con copia local: ${ecosystems.join(", ")}.`,
  details_not_kept: () =>
    "La copia local se sincronizó cuando aún no guardaba detalles, símbolos ni paquetes de otros ecosistemas, así que faltan. Ejecuta: vigia sync osv",
  aliases_not_fetched: ({ ids }) => `Estos alias no se descargaron, y pueden nombrar más paquetes: ${ids.join(", ")}.`,
  version_not_judged: () =>
    "No se evaluó ninguna versión. Para obtener un veredicto, pregunta con el nombre del paquete, su ecosistema y la versión, sin identificador.",
  from_api: () => "Este aviso no está en la copia local, así que se consultó la API de OSV",
});
