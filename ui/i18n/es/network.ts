import type { connectionMessages, messages } from "../../../src/net/messages.ts";
import { bytes } from "../format.ts";
import { type Area, area } from "./area.ts";

/** Why a source failed. */
export const network: Area = [
  ...area<typeof messages>("net", {
    offline: ({ host }) => `No se contactó con ${host}, porque VIGIA_OFFLINE=1.`,
    http_status: ({ service, status }) => `${service} respondió con HTTP ${status}.`,
    not_json: ({ host, status }) => `${host} respondió ${status} con algo que no es JSON.`,
    reply_too_large: ({ host, max_bytes }) => `${host} envió más de ${bytes(max_bytes)}.`,
    download_cut_short: ({ url }) => `${url} terminó antes de tiempo.`,
    redirected_off_site: ({ host, target }) => `${host} remitió a otro sitio (${target}), y vigia no lo sigue.`,
    too_many_redirects: ({ host, max }) => `${host} redirigió más de ${max} veces.`,
    no_address: ({ host }) => `${host} no tiene dirección.`,
    unreachable: ({ host, cause }) => `No se pudo leer de ${host}: ${cause}.`,
  }),
  ...area<typeof connectionMessages>("connection", {
    untrusted_certificate: () =>
      "su certificado no es de confianza. Si tu red firma los suyos, pon en NODE_EXTRA_CA_CERTS el archivo de esa autoridad",
    timed_out: () => "se agotó el tiempo de conexión",
    refused: () => "se rechazó la conexión",
    reset: () => "se reinició la conexión",
    unknown_name: () => "su nombre no se conoce",
    lookup_failed: () => "no se pudo resolver su nombre",
    no_route: () => "no hay ruta hasta él",
    closed_early: () => "la conexión se cerró antes de tiempo",
    slow_to_connect: () => "la conexión tardó demasiado",
    slow_to_answer: () => "no respondió a tiempo",
    stopped_sending: () => "dejó de enviar",
    proxy_refused: ({ status }) =>
      `el proxy web lo rechazó con HTTP ${status}. Revisa HTTPS_PROXY, HTTP_PROXY y NO_PROXY`,
  }),
];
