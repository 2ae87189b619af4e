import * as z from "zod";
import { describeSources } from "../core/source.ts";
import type { PageReader } from "../research/web/reader.ts";
import { Page, PageFormat } from "../research/web/schema.ts";
import { MAX_URL_CHARS } from "../research/web/url-rules.ts";
import type { ResearchTool } from "./outputs.ts";

const NO_TEXT =
  "The page has no text of its own. It may need JavaScript, which is not run, so what it shows is unknown.";

const Input = z.object({
  url: z.string().trim().min(1).max(MAX_URL_CHARS).overwrite(asUrl).describe("The page's http or https address"),
  format: PageFormat.default("markdown"),
});

export type ReadUrlTool = ResearchTool<"read_url", z.infer<typeof Input>>;

export function readUrlTool(reader: PageReader): ReadUrlTool {
  return {
    name: "read_url",
    description:
      "Gives the text of a public web page (HTML, text, JSON or XML), with its tables and code blocks. In a chat, " +
      "give a URL exactly as the user typed it, or as a search, CVE, advisory or knowledge-base result listed it: " +
      "others are refused, links inside a page too. It never opens .onion or private addresses, and sends no payloads.",
    input: Input,
    output: Page,
    reachesNetwork: true,
    paging: "text",
    target: ({ url }) => url,
    sends: ({ url }) => [{ kind: "url", value: url }],
    run: ({ url, format }, { signal }) => reader.read(url, format, signal),
    render: ({ url, title, text, sources }) =>
      [title && `Title: ${title}`, `URL: ${url}`, describeSources(sources), `\n${text || NO_TEXT}`]
        .filter(Boolean)
        .join("\n"),
  };
}

/** People paste an address in brackets or quotes, or without its scheme. */
function asUrl(pasted: string): string {
  const bare = pasted.replace(/^[<"'](.*)[>"']$/s, "$1");
  return /^[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#]|$)/.test(bare) ? `https://${bare}` : bare;
}
