import type { messages } from "../../../src/chat/messages.ts";
import { type Area, area } from "./area.ts";

/** Why a correction was refused. */
export const chat: Area = area<typeof messages>("chat", {
  nothing_to_correct: () =>
    "No hay nada que corregir: solo se puede devolver al modelo una respuesta terminada con algún valor contradicho.",
  correction_not_last: () => "Solo se puede corregir la última respuesta. Recarga la conversación para verla.",
  correction_not_editable: () =>
    "Ese turno es una corrección: su mensaje es de vigia y no se puede editar. Regenérala o envía un mensaje nuevo.",
});
