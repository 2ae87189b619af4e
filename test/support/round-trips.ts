import type Anthropic from "@anthropic-ai/sdk";
import type OpenAI from "openai";

export const LOOKUP = {
  name: "lookup",
  description: "Looks up a record",
  parameters: { type: "object", properties: { id: { const: "a-1" } }, required: ["id"], additionalProperties: false },
};
export const LOOKUP_RESULT = "The record is fine";

interface Trip {
  openai: OpenAI;
  anthropic: Anthropic;
  model: string;
  stream: boolean;
}

/**
 * A tool round trip as each official client's manual writes it: force a call, send the reply back as it came with a
 * result for each call, and read the answer. Streams go through the clients' own accumulators, which are the strictest.
 */
export const ROUND_TRIPS = {
  async chat({ openai, model, stream }: Trip) {
    const tools = [{ type: "function", function: LOOKUP }];
    const create = (body) =>
      stream
        ? openai.chat.completions
            .stream({ model, tools, stream_options: { include_usage: true }, ...body })
            .finalChatCompletion()
        : openai.chat.completions.create({ model, tools, ...body });
    const question = { role: "user", content: "Check a-1" };
    const first = await create({ messages: [question], tool_choice: "required" });
    const { message, finish_reason } = first.choices[0];
    const results = message.tool_calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: LOOKUP_RESULT }));
    const second = await create({ messages: [question, message, ...results] });
    return {
      calls: message.tool_calls.map((call) => [call.function.name, JSON.parse(call.function.arguments)]),
      endedWell: finish_reason === "tool_calls" && second.choices[0].finish_reason === "stop",
      answer: second.choices[0].message.content,
      model: second.model,
      tokens: first.usage.total_tokens + second.usage.total_tokens,
    };
  },

  async responses({ openai, model, stream }: Trip) {
    const tools = [{ type: "function", ...LOOKUP }];
    const create = (body) =>
      stream
        ? openai.responses.stream({ model, tools, ...body }).finalResponse()
        : openai.responses.create({ model, tools, ...body });
    const question = { role: "user", content: "Check a-1" };
    const first = await create({ input: [question], tool_choice: "required" });
    const made = first.output.filter(({ type }) => type === "function_call");
    const results = made.map(({ call_id }) => ({ type: "function_call_output", call_id, output: LOOKUP_RESULT }));
    const second = await create({ input: [question, ...first.output, ...results] });
    return {
      calls: made.map((call) => [call.name, JSON.parse(call.arguments)]),
      endedWell: first.status === "completed" && second.status === "completed",
      answer: second.output_text,
      model: second.model,
      tokens: first.usage.total_tokens + second.usage.total_tokens,
    };
  },

  async messages({ anthropic, model, stream }: Trip) {
    const { parameters, ...named } = LOOKUP;
    const common = { model, max_tokens: 500, tools: [{ ...named, input_schema: parameters }] };
    const create = (body) =>
      stream
        ? anthropic.messages.stream({ ...common, ...body }).finalMessage()
        : anthropic.messages.create({ ...common, ...body });
    const question = { role: "user", content: "Check a-1" };
    const first = await create({ messages: [question], tool_choice: { type: "any" } });
    const made = first.content.filter(({ type }) => type === "tool_use");
    const results = made.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: LOOKUP_RESULT }));
    const second = await create({
      messages: [question, { role: "assistant", content: first.content }, { role: "user", content: results }],
    });
    const total = ({ usage }) => usage.input_tokens + (usage.cache_read_input_tokens ?? 0) + usage.output_tokens;
    return {
      calls: made.map((call) => [call.name, call.input]),
      endedWell: first.stop_reason === "tool_use" && second.stop_reason === "end_turn",
      answer: second.content.map(({ text }) => text ?? "").join(""),
      model: second.model,
      tokens: total(first) + total(second),
    };
  },
};
