import { defineMessages } from "../core/message.ts";

type File = { path: string };

export const messages = defineMessages("app", {
  data_folder: () => "Data folder",
  settings: () => "Settings",
  stores: () => "Stores",
  model: () => "Model",
  files: () => "Files",
  web_search: () => "Web search",
  darkweb_search: () => "Dark-web search",

  config_invalid: ({ path, table, cause }: File & { table: string | null; cause: string }) =>
    `${path}${table === null ? "" : `, [${table}]`}: ${cause}`,
  config_unreadable: ({ path, cause }: File & { cause: string }) => `${path} cannot be read. ${cause}`,
  config_not_utf8: ({ path }: File) => `${path} has a setting with letters that are not UTF-8. Save the file as UTF-8.`,
  config_too_new: ({ path, version }: File & { version: number }) =>
    `${path} is of version ${version}, for a newer release. Upgrade vigia to use it.`,
  setting_misspelt: ({ path, name, meant }: File & { name: string; meant: string }) =>
    `${path} has no setting called "${name}". Did you mean "${meant}"?`,
  setting_unknown: ({ path, name, known }: File & { name: string; known: string[] }) =>
    `${path} has no setting called "${name}". The known ones are: ${known.join(", ")}.`,
  not_a_switch: ({ name, value }: { name: string; value: string }) => `${name} must be 1 or 0, not "${value}".`,
  store_unreachable: () => "A store cannot be reached. See: vigia doctor",
});
