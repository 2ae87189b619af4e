import { defineMessages } from "../../core/message.ts";
import { grouped } from "../../core/text.ts";

/** Faults in a request to a raw route. `param` says where, as in "tools[0].type". */
export const requestMessages = defineMessages("model_request", {
  not_an_object: () => "The body must be a JSON object.",
  too_many_values: ({ max }: { max: number }) => `The body may hold at most ${grouped(max)} values.`,
  too_deep: ({ max }: { max: number }) => `The body may be nested at most ${max} deep.`,
  unsupported: ({ param, value }: { param: string; value: string }) => `${param}: "${value}" is not supported here.`,
  hosted_tool: ({ param, type }: { param: string; type: string }) =>
    `${param}: "${type}" is a tool that the provider hosts or defines. This endpoint takes only function tools, which your own code runs.`,
  stored_state: ({ field }: { field: string }) =>
    `${field} is not supported, because this endpoint stores nothing. Send the whole conversation with each request.`,
  remote_content: ({ param }: { param: string }) =>
    `${param}: images and files must be given as base64 data. Neither vigia nor its models fetch a URL or a stored file.`,
  additional_tools: ({ param }: { param: string }) =>
    `${param}: "additional_tools" is not supported here. Codex sends it for OpenAI's own model names: set its model to another name from /v1/models.`,
  duplicate_tool: ({ param, name }: { param: string; name: string }) => `${param}: two tools are called "${name}".`,
  untranslatable: ({ param, model, dialect }: { param: string; model: string; dialect: string }) =>
    `${param} cannot be translated for ${model}, which speaks the "${dialect}" dialect. Leave it out, or choose a model of this route's dialect.`,
});
