import type { KbDomain } from "../../src/research/kb/schema.ts";
import { phrases } from "../i18n/language.ts";

export const text = phrases({
  title: ["Knowledge base", "Base de conocimiento"],
  lead: [
    "OWASP's guides, ATT&CK, CAPEC, CWE, incident playbooks and tool examples.",
    "Guías de OWASP, ATT&CK, CAPEC, CWE, planes de respuesta y ejemplos de herramientas.",
  ],
  searchLabel: ["Search the knowledge base", "Buscar en la base de conocimiento"],
  placeholder: ["A question, keywords or an id such as T1059.001", "Palabras en inglés o un id como T1059.001"],
  domain: ["Domain", "Ámbito"],
  source: ["Source", "Fuente"],
  tool: ["Tool", "Herramienta"],
  results: ["Best matches", "Mejores resultados"],
  start: ["Guidance with its source attached", "Documentación con su fuente"],
  noResults: ["Nothing fits", "No hay nada que encaje"],
  licence: ["Licence", "Licencia"],
  attribution: ["Attribution", "Atribución"],
  original: ["Original", "Original"],
  contents: ["Contents", "Contenido"],
  sections: [
    (first: number, last: number, total: number) => `Sections ${first}–${last} of ${total}`,
    (first: number, last: number, total: number) => `Secciones ${first}–${last} de ${total}`,
  ],
});

export const domainNames = phrases<Record<KbDomain, string>>({
  web: ["Web", "Web"],
  api: ["APIs", "API"],
  mobile: ["Mobile", "Móvil"],
  offensive: ["Offensive testing", "Pruebas ofensivas"],
  tools: ["Tools", "Herramientas"],
  cloud: ["Cloud", "Nube"],
  ir: ["Incident response", "Respuesta a incidentes"],
  attack: ["ATT&CK", "ATT&CK"],
});
