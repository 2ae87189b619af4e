import type { Message } from "../../core/message.ts";
import type { SandboxPolicy, Unusable } from "../../sandbox/policy.ts";
import { messages } from "./messages.ts";

/** Why no file can be parsed, and what to do about it. */
export function explainNoSandbox(policy: SandboxPolicy, unusable: Unusable[]): { detail: Message; remedy: Message } {
  const faults = faultsOf(unusable);
  const remedies = [...new Map(unusable.map(({ remedy }) => [remedy.text, remedy])).values()];
  if (policy.named) {
    return { detail: messages.named_sandbox_unusable({ faults }), remedy: messages.named_sandbox_remedy({ remedies }) };
  }
  if (policy.exposed) {
    return { detail: messages.gvisor_required({ faults }), remedy: messages.gvisor_remedy({ remedies }) };
  }
  return { detail: messages.no_sandbox({ faults }), remedy: messages.get_sandbox({ remedies }) };
}

export function faultsOf(unusable: Unusable[]): Message[] {
  return unusable.map(({ name, fault }) => messages.sandbox_fault({ sandbox: name, fault }));
}
