import { invalidInput } from "../core/problem.ts";
import { messages } from "./messages.ts";
import type { Job, Outcome, Sandbox } from "./sandbox.ts";
import { SandboxName } from "./schema.ts";

export interface SandboxPolicy {
  /** The operator's choice, from VIGIA_SANDBOX or the configuration file. */
  named: SandboxName | undefined;
  /** Whether input may come from other machines: the server listens beyond loopback, or has a public URL. */
  exposed: boolean;
}

export type Unusable = Extract<Outcome, { started: false }> & { name: SandboxName };

export type Attempt =
  | { sandbox: SandboxName; ending: Extract<Outcome, { started: true }>; passedOver: Unusable[] }
  | { sandbox: null; passedOver: Unusable[] };

/** Reads the value of VIGIA_SANDBOX. */
export function namedSandbox(value: string | undefined): SandboxName | undefined {
  if (value === undefined) return undefined;
  const name = SandboxName.safeParse(value.toLowerCase()).data;
  if (!name) throw invalidInput(messages.unknown_name({ names: SandboxName.options }));
  return name;
}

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
