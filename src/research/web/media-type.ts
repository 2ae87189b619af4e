/** "unlabelled" is a reply without a Content-Type, which is judged by its first bytes. */
export type PageKind = "html" | "text" | "json" | "xml" | "unlabelled";

/** Undefined for what the reader does not read. */
export function kindOf(contentType: string): PageKind | undefined {
  const [type = ""] = contentType
    .trim()
    .toLowerCase()
    .split(/[\s;,]/);
  if (type === "") return "unlabelled";
  if (type === "text/html" || type === "application/xhtml+xml") return "html";
  if (/^(?:application|text)\/(?:[\w.-]+\+)?json$/.test(type)) return "json";
  if (/^(?:application|text)\/(?:[\w.-]+\+)?xml$/.test(type)) return "xml";
  return type.startsWith("text/") ? "text" : undefined;
}
