import type { ReactNode } from "react";
import type { Coded } from "../../src/core/message.ts";
import { type Passage, passagesOf } from "../i18n/messages.ts";

interface MessageProps {
  text: string;
  coded: Coded | null | undefined;
}

/** A text field of the server's, worded from its `_coded` field where the page's language has a wording. */
export function ServerMessage({ text, coded }: MessageProps): ReactNode {
  return <Passages passages={passagesOf(text, coded)} />;
}

export function Passages({ passages, separator = " " }: { passages: Passage[]; separator?: string }): ReactNode {
  return passages.map((passage, index) => (
    <span key={index} lang={passage.isEnglish ? "en" : undefined}>
      {index > 0 && separator}
      {passage.text}
    </span>
  ));
}
