import type { Job, Outcome, Sandbox } from "./sandbox.ts";
import type { SandboxName } from "./schema.ts";

export interface SandboxPolicy {
  /** The operator's choice, from VIGIA_SANDBOX or the configuration file. */
  named: SandboxName | undefined;
  /** Whether files may come from other machines: the server listens beyond loopback, or has a public URL. */
  exposed: boolean;
}

export type Unusable = Extract<Outcome, { started: false }> & { name: SandboxName };

export type Attempt =
  | { sandbox: SandboxName; ending: Extract<Outcome, { started: true }>; passedOver: Unusable[] }
  | { sandbox: null; passedOver: Unusable[] };

/** The sandboxes that may be used, the strongest first. */
export function allowedSandboxes({ named, exposed }: SandboxPolicy): SandboxName[] {
  if (named) return [named];
  return exposed ? ["gvisor"] : ["gvisor", "bubblewrap", "system"];
}

/** Runs the job in the first allowed sandbox that starts. Whatever happens after that start is final. */
export async function runInBest(sandbox: Sandbox, policy: SandboxPolicy, job: Job): Promise<Attempt> {
  const passedOver: Unusable[] = [];
  for (const name of allowedSandboxes(policy)) {
    const outcome = await sandbox.run(name, job);
    if (outcome.started) return { sandbox: name, ending: outcome, passedOver };
    passedOver.push({ ...outcome, name });
  }
  return { sandbox: null, passedOver };
}

/** Why no file can be parsed, and what to do about it. */
export function explainNoSandbox(policy: SandboxPolicy, unusable: Unusable[]): { detail: string; remedy: string } {
  const faults = unusable.map(({ name, fault }) => `${name}: ${fault}`).join("; ");
  const remedies = [...new Set(unusable.map(({ remedy }) => remedy))].join("; or ");
  if (policy.named) {
    return { detail: `The sandbox that was named cannot be used (${faults}).`, remedy: `To go on, ${remedies}.` };
  }
  if (policy.exposed) {
    return {
      detail: `This server can be reached from other machines, so it parses files only in gVisor (${faults}).`,
      remedy: `Its operator can ${remedies}; or accept a weaker one with VIGIA_SANDBOX=bubblewrap or system.`,
    };
  }
  return { detail: `No sandbox works on this machine (${faults}).`, remedy: `To get one, ${remedies}.` };
}
