import { describeDoubt } from "../src/claims/claim.ts";
import { replyText } from "../src/loop/model-messages.ts";
import type { Attempt } from "./evaluate.ts";

/** All that the model wrote and was shown, as plain text, because both are outside text. */
export function transcriptOf(question: string, { steps, answer, faults }: Attempt): string {
  const blocks = [
    `== Question\n${question}`,
    ...steps.flatMap(({ reply, calls }) => [
      replyText(reply).trim() && `== Model\n${replyText(reply).trim()}`,
      ...calls.map(({ name, input, result }) => `== Call of ${name} ${JSON.stringify(input)}\n${result.text}`),
    ]),
    ...answer.warnings.map(({ message }) => `== Warning\n${message}`),
    ...answer.claims.map(describeDoubt).map((doubt) => doubt && `== Checker\n${doubt}`),
    faults.length > 0 ? `== Wrong\n${faults.join("\n")}` : "== Right",
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
