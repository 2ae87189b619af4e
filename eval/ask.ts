/** The two ways in which a question is put to a model. */
import { accountsPart } from "../src/app/accounts.ts";
import type { App } from "../src/app/app.ts";
import { chatPart } from "../src/app/chat.ts";
import { guardsOf } from "../src/app/guards.ts";
import { modelsPart } from "../src/app/models.ts";
import { CHAT_LIMITS } from "../src/chat/chat.ts";
import type { ChatTables } from "../src/chat/tables.ts";
import { TurnStore } from "../src/chat/turn-store.ts";
import type { Answer } from "../src/loop/answer.ts";
import { startRun } from "../src/loop/run.ts";
import type { Step } from "../src/loop/transcript.ts";
import { directGrants } from "../src/tools/direct-caller.ts";
import { createToolbox } from "../src/tools/toolbox.ts";

export interface Reply {
  answer: Answer;
  steps: Step[];
}

/** The chat's own prompt would tell a model with no tools to look things up, and so would lower its score. */
const BARE_PROMPT =
  "You are a research assistant for security analysts. Answer from what you know, in the user's language, briefly " +
  "and with the conclusion first. If you do not know, say so.";

/** In a new conversation, with the CVE switch on and the Web switch off. */
export async function askChat(app: App, model: string, text: string): Promise<Reply> {
  const { chat } = await app.use(chatPart);
  const sender = await senderIn(app);
  const { id } = await chat.create(sender.userId);
  const live = await chat.send(sender, id, { text, model, cve: true, web: false, file_ids: [] });
  const answer = await live.ended;
  const [exchange] = await new TurnStore((await app.userDb()).withTables<ChatTables>()).exchanges(id);
  return { answer, steps: exchange?.steps ?? [] };
}

export async function askBare(app: App, model: string, text: string): Promise<Reply> {
  const { answer, exchange, finished } = startRun({
    model: await (await app.use(modelsPart)).catalogue.get(model),
    payer: { ...(await senderIn(app)), surface: "chat" },
    toolbox: createToolbox([], guardsOf(app)),
    system: BARE_PROMPT,
    history: [],
    message: { text },
    grants: () => directGrants([]),
    limits: { ...CHAT_LIMITS, resultChars: app.settings.resultChars },
    signal: new AbortController().signal,
    onEvent: () => {},
  });
  await finished;
  return { answer, steps: exchange.steps };
}

async function senderIn(app: App): Promise<{ userId: string; keyId: null }> {
  const user = await (await app.use(accountsPart)).ensureUser("evaluation");
  return { userId: user.id, keyId: null };
}
