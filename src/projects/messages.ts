import { defineMessages } from "../core/message.ts";

type Path = { path: string };

export const messages = defineMessages("watch", {
  no_stack_file: ({ path }: Path) => `There is no stack file at ${path}. Make one with: vigia watch init`,
  stack_unreadable: ({ path, cause }: Path & { cause: string }) => `${path} cannot be read: ${cause}`,
  stack_empty: ({ path }: Path) => `${path} lists nothing to watch. Add products, keywords or paths.`,
  stack_exists: ({ path }: Path) => `${path} exists already, and was left as it is.`,
  stack_too_new: () => "This format is for a newer release. Upgrade vigia.",
  bad_epss_jump: () => "epss_jump must be above 0 and at most 1, such as 0.1.",
  source_silent: () => "This source gave no answer.",
  the_webhook: () => "The webhook",
});
