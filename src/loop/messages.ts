import { defineMessages } from "../core/message.ts";

export const messages = defineMessages("turn", {
  history_shortened: ({ model }: { model: string }) =>
    `The oldest parts of the conversation were left out to fit the context of ${model}.`,
  no_tool_calling: ({ model }: { model: string }) =>
    `${model} cannot call tools, so it answers from memory alone. Choose a model that can.`,
  answer_cut: () => "The answer was cut at the model's output limit.",
  empty_answer: () => "The model ended without an answer. Try asking again.",
  context_overflow: ({ model }: { model: string }) =>
    `This turn does not fit the context of ${model}, even with no history. ` +
    "Send a shorter message, or give the model a larger context.",
  invalid_arguments: () => "The arguments are not valid JSON, or were cut short. Make the call again.",
  time_limit: () => "The turn reached its time limit.",
});
