import type { messages } from "../../../src/core/messages.ts";
import { type Area, area } from "./area.ts";

export const core: Area = area<typeof messages>("core", {
  cancelled: () => "Se canceló antes de terminar.",
  own_bug: ({ cause }) => `vigia tropezó con un fallo propio: ${cause}`,
  out_of_memory: ({ megabytes }) => `Para leer esto hacen falta más de ${megabytes} MB de memoria.`,
  fetched_long_ago: () => "Hace mucho que no se descarga.",
  fetched_in_future: () =>
    "Su fecha de descarga está en el futuro, así que se desconoce su antigüedad. Revisa el reloj y vuelve a sincronizar.",
  data_old: () =>
    "Los datos en sí son antiguos. Sincroniza desde la fuente o desde una copia más reciente: la misma copia no servirá.",
  source_silent: ({ name }) => `La fuente ${name} no respondió.`,
  no_source_asked: () => "No se consultó ninguna fuente.",
  run_doctor: () => "Ejecuta: vigia doctor",
});
