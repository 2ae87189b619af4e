import { invalidInput } from "../core/problem.ts";

/** One of a fixed set of words, in whatever case it was typed. */
export function choiceOf<Choice extends string>(name: string, typed: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((each) => each === typed.trim().toLowerCase());
  if (choice === undefined) throw invalidInput(`${name} must be one of: ${choices.join(", ")}.`);
  return choice;
}
