import { refused } from "../../../core/problem.ts";
import type { PageKind } from "../media-type.ts";
import { messages } from "../messages.ts";
import type { PageFormat } from "../schema.ts";
import { decodePage } from "./charset.ts";
import { htmlText } from "./html-text.ts";

export interface PageJob {
  bytes: Uint8Array;
  kind: PageKind;
  contentType: string;
  format: PageFormat;
}

export interface PageContent {
  title: string;
  text: string;
}

const SNIFF_CHARS = 1024;

export function pageText({ bytes, kind, contentType, format }: PageJob): PageContent {
  const text = decodePage(bytes, kind, contentType).replace(/\r\n?/g, "\n");
  const start = text.slice(0, SNIFF_CHARS);
  if (kind !== "html" && (start.includes("\0") || start.startsWith("%PDF-"))) {
    throw refused("content_type", messages.binary_page());
  }
  const isHtml = kind === "html" || (kind === "unlabelled" && /<(?:!doctype html|html|body|p)[\s>]/i.test(start));
  return isHtml ? htmlText(text.replaceAll("\0", ""), format) : { title: "", text };
}
