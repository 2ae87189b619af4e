import type { Turn, Warning } from "../../src/chat/protocol.ts";
import type { Claim } from "../../src/claims/claim.ts";
import { counted, number } from "../i18n/format.ts";
import { phrases } from "../i18n/language.ts";

export const text = phrases({
  newChat: ["New chat", "Nuevo chat"],
  welcome: ["What are you looking into?", "¿Qué estás investigando?"],
  welcomeLead: [
    "Every lookup is shown, and the figures in an answer are checked against it.",
    "Verás cada consulta, y las cifras de la respuesta se comprueban contra ella.",
  ],
  suggestions: [
    [
      "How urgent is CVE-2021-44228, and which version fixes it?",
      "Which Fortinet flaws are known to be exploited?",
      "Is lodash 4.17.15 from npm safe to ship?",
      "What should I do first about a leaked AWS access key?",
    ],
    [
      "¿Qué urgencia tiene CVE-2021-44228 y qué versión lo corrige?",
      "¿Qué fallos de Fortinet se están explotando?",
      "¿Es seguro usar lodash 4.17.15 de npm?",
      "¿Qué hago primero si se filtra una clave de acceso de AWS?",
    ],
  ],
  message: ["Message", "Mensaje"],
  placeholder: ["Ask about a CVE, a package or a file", "Pregunta por un CVE, un paquete o un archivo"],
  send: ["Send", "Enviar"],
  stop: ["Stop", "Detener"],
  model: ["Model", "Modelo"],
  webHint: ["Let the model search the web and read pages", "Permite al modelo buscar en la web y leer páginas"],
  cveHint: [
    "Let the model look up CVEs and package advisories",
    "Permite al modelo consultar CVE y avisos de paquetes",
  ],
  attach: ["Attach files", "Adjuntar archivos"],
  attachments: ["Attachments", "Adjuntos"],
  dropHere: ["Drop to attach. Nothing is ever run.", "Suelta para adjuntar. Nunca se ejecuta nada."],
  lookupWelcome: ["Look up a vulnerability", "Consulta una vulnerabilidad"],
  lookupLead: [
    "CVEs, packages, the knowledge base and file analysis all work without a model.",
    "Los CVE, los paquetes, la base de conocimiento y el análisis de archivos funcionan sin modelo.",
  ],
  lookupPlaceholder: ["A product and version, a nickname or an id", "Producto y versión, apodo o identificador"],
  noModel: ["Connect a model to chat", "Conecta un modelo para conversar"],
  noModelLocal: [
    "Start Ollama, llama.cpp, LM Studio or vLLM on the server's machine, and vigia finds it. Or restart vigia with OPENAI_API_KEY, ANTHROPIC_API_KEY, or the address of any OpenAI-compatible server:",
    "Arranca Ollama, llama.cpp, LM Studio o vLLM en la máquina del servidor y vigia lo encontrará. O reinicia vigia con OPENAI_API_KEY, ANTHROPIC_API_KEY o la dirección de un servidor compatible con OpenAI:",
  ],
  lookAgain: ["Look again", "Buscar de nuevo"],
  conversation: ["Conversation", "Conversación"],
  conversations: ["Conversations", "Conversaciones"],
  searchConversations: ["Search conversations", "Buscar conversaciones"],
  noConversations: ["Your conversations will appear here.", "Tus conversaciones aparecerán aquí."],
  noMatch: ["No conversation has those words.", "Ninguna conversación tiene esas palabras."],
  listFailed: ["Conversations could not be loaded.", "No se pudieron cargar las conversaciones."],
  today: ["Today", "Hoy"],
  thisWeek: ["Last 7 days", "Últimos 7 días"],
  earlier: ["Earlier", "Anteriores"],
  rename: ["Rename", "Cambiar el nombre"],
  title: ["Title", "Título"],
  export: ["Export as Markdown", "Exportar como Markdown"],
  deleteTitle: ["Delete this conversation?", "¿Eliminar esta conversación?"],
  deleteBody: [
    "Its messages, evidence and attachments are removed for good.",
    "Sus mensajes, evidencias y adjuntos se borran para siempre.",
  ],
  edit: ["Edit", "Editar"],
  editMessage: ["Edit your message", "Edita tu mensaje"],
  editWarning: ["This replaces the answer and all that follows.", "Sustituye la respuesta y todo lo que sigue."],
  regenerate: ["Regenerate", "Regenerar"],
  copyAnswer: ["Copy the answer", "Copiar la respuesta"],
  reasoning: ["Reasoning", "Razonamiento"],
  working: ["Working…", "Trabajando…"],
  answered: ["The answer is ready.", "La respuesta está lista."],
  reconnecting: ["Connection lost. Reconnecting…", "Se perdió la conexión. Reconectando…"],
  toLatest: ["Go to the latest message", "Ir al último mensaje"],
  tokens: [
    (input: number, output: number) => `${number(input)} tokens in, ${number(output)} out`,
    (input: number, output: number) => `${number(input)} tokens de entrada, ${number(output)} de salida`,
  ],
  checked: [
    (count: number) => `${counted(count, "value")} checked`,
    (count: number) => counted(count, "valor comprobado", "valores comprobados"),
  ],
  unchecked: [(count: number) => `${number(count)} not checked`, (count: number) => `${number(count)} sin comprobar`],
  uncounted: ["Any others were neither checked nor counted", "Los demás, si los hay, no se comprobaron ni se contaron"],
  uncheckedMark: ["Not checked", "Sin comprobar"],
  uncheckedLead: [
    "These could not be checked, so they may be right or wrong:",
    "Estos valores no se pudieron comprobar, así que pueden ser ciertos o no:",
  ],
  correct: ["Ask for a correction", "Pedir una corrección"],
  correctHint: [
    "Sends the contradictions to the model. This answer is kept.",
    "Envía las contradicciones al modelo. Esta respuesta se conserva.",
  ],
  correction: ["vigia sent the contradictions back to the model", "vigia devolvió las contradicciones al modelo"],
  keyFacts: ["From the evidence, not from the model", "Según la evidencia, no según el modelo"],
  noScore: ["No CVSS score found", "No se halló puntuación CVSS"],
  inKevWithRansomware: ["KEV, used by ransomware", "KEV, usado por ransomware"],
  notInKev: [
    (asOf?: string) => (asOf ? `Not listed in KEV as of ${asOf}` : "Not listed in KEV"),
    (asOf?: string) => (asOf ? `No figuraba en KEV el ${asOf}` : "No figura en KEV"),
  ],
  kevUnknown: ["KEV unknown", "KEV: se desconoce"],
  fixedIn: ["Fixed in", "Corregido en"],
  noFix: ["No fixed version found", "No se halló versión corregida"],
  notBorneOut: ["Not borne out by the evidence", "La evidencia no lo confirma"],
  recorded: ["Recorded:", "Consta:"],
  seeEvidence: ["See evidence", "Ver la evidencia"],
});

export const claimStates = phrases<Record<Claim["status"], string>>({
  supported: ["Supported by the evidence", "Respaldado por la evidencia"],
  contradicted: ["Contradicted by the evidence", "La evidencia lo contradice"],
  unsupported: ["Not in any tool result", "No aparece en ningún resultado"],
});

/** Stands before the quoted words, which may be a bare figure. An id says by itself what it is. */
export const claimKinds = phrases<Record<Claim["kind"], string>>({
  cve_id: ["", ""],
  advisory_id: ["", ""],
  cvss: ["CVSS", "CVSS"],
  epss: ["EPSS", "EPSS"],
  kev: ["KEV status", "Estado en KEV"],
  fixed_version: ["Fixed version", "Versión corregida"],
  severity: ["Severity", "Gravedad"],
  date: ["Date", "Fecha"],
  ransomware: ["Ransomware use", "Uso por ransomware"],
  range: ["Affected versions", "Versiones afectadas"],
  version_verdict: ["Affected or not", "Afectado o no"],
  cwe: ["CWE", "CWE"],
  attack_id: ["ATT&CK", "ATT&CK"],
  url: ["Link", "Enlace"],
});

export const claimCounts = phrases<Record<Claim["status"], (count: number) => string>>({
  supported: [(count) => `${count} supported`, (count) => counted(count, "respaldado")],
  contradicted: [(count) => `${count} contradicted`, (count) => counted(count, "contradicho")],
  unsupported: [(count) => `${count} unsupported`, (count) => `${count} sin respaldo`],
});

export const stopReasons = phrases<Record<Exclude<Turn["stop_reason"], "done" | null>, string>>({
  steps: [
    "Stopped at the step limit, so the answer may be incomplete.",
    "Se alcanzó el límite de pasos; la respuesta puede estar incompleta.",
  ],
  time: [
    "Stopped at the time limit, so the answer may be incomplete.",
    "Se alcanzó el límite de tiempo; la respuesta puede estar incompleta.",
  ],
  budget: ["Stopped because the budget is spent.", "Se agotó el presupuesto."],
  cancelled: ["You stopped this answer.", "Detuviste esta respuesta."],
  error: ["The model did not finish.", "El modelo no terminó."],
});

/** In English the server's own sentence is shown, which has the figures. */
export const warnings = phrases<Record<Warning["code"], string | undefined>>({
  small_context: [undefined, "El contexto de este modelo es pequeño, así que los resultados se recortan."],
  no_tool_calling: [undefined, "Este modelo no puede usar herramientas: responde sin consultar ninguna fuente."],
  history_shortened: [undefined, "La conversación no cabe en el modelo, que no vio la parte más antigua."],
  answer_cut: [undefined, "La respuesta se cortó al llegar al límite de salida del modelo."],
  empty_answer: [undefined, "El modelo no dio ninguna respuesta."],
});
