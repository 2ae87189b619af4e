import { defineMessages } from "../core/message.ts";
import { formatBytes, grouped } from "../core/text.ts";

export const messages = defineMessages("server", {
  invalid_public_url: () =>
    "VIGIA_PUBLIC_URL must be an http or https address with no path, such as https://vigia.example.org",
  port_in_use: ({ port }: { port: number }) =>
    `Port ${port} is in use, perhaps by another vigia. Choose another with --port.`,
  cannot_listen: ({ host, port, cause }: { host: string; port: number; cause: string }) =>
    `Cannot listen on ${host}, port ${port} (${cause}). Check --host and --port.`,
  stopping: () => "The server is stopping.",

  host_not_allowed: () => "This server does not answer to that Host. Set VIGIA_PUBLIC_URL to its address.",
  origin_not_allowed: () => "Requests from other web origins are refused.",
  key_missing: () => "Send a key in Authorization: Bearer or x-api-key. Make one with: vigia keys create NAME",
  key_unknown: () => "That key is not known, or was revoked. Make one with: vigia keys create NAME",
  cookie_outside_app: () => "The sign-in cookie works only from the web app itself. Programs use a key.",
  key_cannot_make_key: () => "A key cannot make another. Use the web app, or: vigia keys create NAME",
  metrics_need_operator: () => "Metrics need one of the operator's keys.",
  no_such_route: () => "There is no such route. /openapi.json lists them.",
  no_such_asset: () => "There is no such file.",

  body_not_json: ({ cause }: { cause: string }) => `The body is not valid JSON: ${cause}`,
  body_too_large: ({ max_bytes }: { max_bytes: number }) => `The body may be at most ${formatBytes(max_bytes)}.`,
  body_too_complex: ({ max_values }: { max_values: number }) =>
    `The body may hold at most ${grouped(max_values)} JSON values.`,
  body_cut_short: () => "The connection closed before the whole body had arrived.",
  upload_missing: () => "Send the file in the multipart field `file`, or as the raw body with an x-file-name header.",
  upload_cut_short: () => "The connection closed before the whole file had arrived.",
  several_uploads: () => "Send one file in each request.",
  form_broken: () => "The multipart body is broken or cut short.",
  form_without_boundary: () => "The multipart content type has no boundary.",
});
