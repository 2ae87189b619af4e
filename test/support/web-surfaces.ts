import { calls, says } from "../fakes/scripted-model.ts";

const API_PATHS = { web_search: "/v1/web/search", read_url: "/v1/web/read" };

/**
 * One call to a web tool through each surface, as `user`. `rule` is "ok", or names what stopped the call; `text` is
 * what the model or the API's client got. In chat the user types the URL, and asks for the dark web.
 */
export function webSurfaces(user, model) {
  const marked = (text: string) => {
    const [, code, rule] = /^<untrusted .*\nError \((\w+)(?:, (\w+))?\)/.exec(text) ?? [];
    return { rule: rule ?? code ?? "ok", text };
  };
  let mcp;
  return {
    async chat(tool: string, input, message = {}) {
      model.script(calls(tool, input), says("Done."));
      await user.chat({ text: `Use the dark web, or ${input.url ?? "search"}`, web: true, ...message });
      return marked(model.requests.at(-1).body.messages.at(-1).content);
    },
    async mcp(tool: string, input) {
      mcp ??= await user.mcpOverHttp();
      return marked((await mcp.call(tool, input)).text);
    },
    async api(tool: string, input) {
      const { body, text } = await user.api(API_PATHS[tool], { json: input });
      return { rule: body.error?.rule ?? body.error?.code ?? "ok", text };
    },
  };
}
