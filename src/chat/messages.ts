import { defineMessages } from "../core/message.ts";

export const messages = defineMessages("chat", {
  no_such_conversation: () => "There is no such conversation. It may have been deleted.",
  no_such_turn: () => "This conversation has no such turn. Reload it and try again.",
  no_such_call: () => "This conversation has no finished tool call with that id.",
  no_turn_yet: () => "This conversation has no turn yet. Send a message first.",
  interrupted: () => "The server stopped during this turn. Regenerate it to try again.",
  not_saved: ({ cause }: { cause: string }) => `This turn could not be saved. ${cause}`,
});
