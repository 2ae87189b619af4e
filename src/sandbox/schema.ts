import * as z from "zod";

export const SandboxName = z.enum(["gvisor", "bubblewrap", "system", "process"]);
export type SandboxName = z.infer<typeof SandboxName>;
