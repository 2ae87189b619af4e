import { phrases } from "../i18n/language.ts";

export const text = phrases({
  skip: ["Skip to content", "Saltar al contenido"],
  menu: ["Menu", "Menú"],
  pages: ["Pages", "Páginas"],
  newChat: ["New chat", "Nuevo chat"],
  cves: ["CVEs", "CVE"],
  packages: ["Packages", "Paquetes"],
  triage: ["Triage", "Triaje"],
  kb: ["Knowledge base", "Base de conocimiento"],
  files: ["Files", "Archivos"],
  status: ["Status", "Estado"],
  preferences: ["Preferences", "Preferencias"],
  theme: ["Theme", "Tema"],
  system: ["Follow the system", "Según el sistema"],
  light: ["Light", "Claro"],
  dark: ["Dark", "Oscuro"],
  language: ["Language", "Idioma"],
  browser: ["Follow the browser", "Según el navegador"],
  signOut: ["Sign out", "Cerrar sesión"],
  signIn: ["Sign in to vigia", "Inicia sesión en vigia"],
  signInHow: [
    "Open the link that the server printed when it started. A link works once, within a day. For a new one, run this on the server's machine:",
    "Abre el enlace que mostró el servidor al arrancar. Cada enlace sirve una sola vez y dura un día. Para obtener otro, ejecuta esto en la máquina del servidor:",
  ],
  signInOthers: [
    "If someone else runs this server, ask them for a link.",
    "Si otra persona administra este servidor, pídele un enlace.",
  ],
  noPage: ["There is no such page", "Esta página no existe"],
  goHome: ["Go to the start", "Ir al inicio"],
  broken: ["This page could not be shown", "No se pudo mostrar esta página"],
  brokenHow: [
    "vigia may have been updated since this tab was opened. Your conversations are kept on the server.",
    "Puede que vigia se haya actualizado desde que abriste esta pestaña. Tus conversaciones siguen en el servidor.",
  ],
  reload: ["Reload", "Recargar"],
});
