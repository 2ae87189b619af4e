import type { Message } from "../core/message.ts";
import { invalidInput } from "../core/problem.ts";
import { messages } from "./messages.ts";

/** One of a fixed set of words, in whatever case it was typed. */
export function choiceOf<Choice extends string>(
  name: string | Message,
  typed: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((each) => each === typed.trim().toLowerCase());
  if (choice === undefined) throw invalidInput(messages.unknown_choice({ name, choices }));
  return choice;
}
