import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { cache } from "./api/cache.ts";
import { language } from "./i18n/language.ts";
import { loadSpanish } from "./i18n/messages.ts";
import { neverOpenDroppedFiles } from "./kit/file-drop.tsx";
import { preference } from "./kit/stored.ts";
import { App } from "./shell/app.tsx";

document.documentElement.lang = language;
document.documentElement.dataset.theme = preference("theme") ?? "system";
neverOpenDroppedFiles();
if (language === "es") await loadSpanish();

const root = document.getElementById("root");
if (root === null) throw new Error("The page has no #root element.");
createRoot(root).render(
  <QueryClientProvider client={cache}>
    <App />
  </QueryClientProvider>,
);
