import type { Status } from "../../src/server/schema.ts";
import { phrases } from "../i18n/language.ts";

export const text = phrases({
  title: ["Status", "Estado"],
  offline: ["offline: no built-in address is contacted", "sin conexión: no se contacta ninguna dirección predefinida"],
  mirrors: ["Mirrors", "Copias locales"],
  loading: [(mirror: string) => `Loading: ${mirror}`, (mirror: string) => `Cargando: ${mirror}`],
  loadingHint: ["What has arrived can be used already.", "Lo que ya ha llegado se puede usar."],
  notLoaded: [(names: string) => `Not loaded yet: ${names}`, (names: string) => `Aún sin cargar: ${names}`],
  loadWith: [
    "To load the data, run this on the server's machine:",
    "Para cargar los datos, ejecuta esto en la máquina del servidor:",
  ],
  nextSync: [(time: string) => `Next refresh: ${time}`, (time: string) => `Próxima actualización: ${time}`],
  noSchedule: ["Not refreshed automatically", "Sin actualización automática"],
  syncFailed: ["The last refresh was incomplete", "La última actualización quedó incompleta"],
  checks: ["What works", "Qué funciona"],
  keys: ["API keys", "Claves de API"],
  keysLead: ["For the Research API, MCP and a remote CLI.", "Para la API de investigación, MCP y una CLI remota."],
  newKey: ["New key", "Nueva clave"],
  create: ["Create", "Crear"],
  keyName: ["What it is for", "Para qué es"],
  key: ["Key", "Clave"],
  created: ["Created", "Creada"],
  shownOnce: ["Copy this key now. It is not shown again.", "Copia esta clave ahora. No volverá a mostrarse."],
  revoke: ["Revoke", "Revocar"],
  revoked: ["Revoked", "Revocada"],
  revokeTitle: [(name: string) => `Revoke “${name}”?`, (name: string) => `¿Revocar «${name}»?`],
  revokeBody: ["Whatever uses this key stops working at once.", "Todo lo que use esta clave dejará de funcionar."],
  access: ["Access", "Acceso"],
  usage: ["Model usage this month", "Uso de modelos este mes"],
  noUsage: ["No model has been called this month.", "Este mes no se ha llamado a ningún modelo."],
  model: ["Model", "Modelo"],
  user: ["User", "Usuario"],
  calls: ["Calls", "Llamadas"],
  tokensIn: ["Tokens in", "Tokens de entrada"],
  tokensOut: ["Tokens out", "Tokens de salida"],
  cost: ["Cost", "Coste"],
  budget: [
    (spent: string, budget: string) => `${spent} spent of a budget of ${budget}`,
    (spent: string, budget: string) => `${spent} gastados de un presupuesto de ${budget}`,
  ],
});

export const partNames = phrases<Record<Status["checks"][number]["part"], string>>({
  home: ["Storage", "Almacenamiento"],
  cve: ["CVE data", "Datos de CVE"],
  osv: ["Package advisories", "Avisos de paquetes"],
  kb: ["Knowledge base", "Base de conocimiento"],
  models: ["Models", "Modelos"],
  files: ["File sandbox", "Aislamiento de archivos"],
  web: ["Web search", "Búsqueda web"],
  darkweb: ["Tor and dark web", "Tor y red oscura"],
});

export const checkStates = phrases<Record<Status["checks"][number]["status"], string>>({
  ok: ["Works", "Funciona"],
  warning: ["Warning", "Aviso"],
  off: ["Off", "Inactivo"],
  failed: ["Failed", "Falla"],
});
