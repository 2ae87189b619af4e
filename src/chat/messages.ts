import { defineMessages } from "../core/message.ts";

export const messages = defineMessages("chat", {
  no_such_conversation: () => "There is no such conversation. It may have been deleted.",
  no_such_turn: () => "This conversation has no such turn. Reload it and try again.",
  no_such_call: () => "This conversation has no finished tool call with that id.",
  no_turn_yet: () => "This conversation has no turn yet. Send a message first.",
  nothing_to_correct: () =>
    "There is nothing to correct: only an answer that has ended with a contradicted claim can be sent back.",
  correction_not_last: () => "Only the last answer can be corrected. Reload the conversation to see it.",
  correction_not_editable: () =>
    "That turn is a correction, whose message is vigia's and cannot be edited. Regenerate it, or send a new message.",
  interrupted: () => "The server stopped during this turn. Regenerate it to try again.",
  not_saved: ({ cause }: { cause: string }) => `This turn could not be saved. ${cause}`,
});
