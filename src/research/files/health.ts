import { mkdir, mkdtemp, open, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Check } from "../../core/check.ts";
import { type Attempt, explainNoSandbox, runInBest } from "../../sandbox/policy.ts";
import { type AnalyzerOptions, parserJob, resultOf } from "./analyzer.ts";

const NAME = "sandbox";

/** Parses a sample for real, because a sandbox that is installed may still be blocked. */
export async function checkSandbox(options: AnalyzerOptions, scratch: string): Promise<Check> {
  const attempt = await parseSample(options, scratch);
  if (attempt.sandbox === null) {
    return { name: NAME, status: "failed", ...explainNoSandbox(options.policy(), attempt.passedOver) };
  }
  const result = resultOf(attempt.ending, options.sandbox.caps);
  if (result.status === "rejected") {
    const detail = `${attempt.sandbox} starts, but a plain text file was rejected in it. ${result.reason}`;
    return { name: NAME, status: "failed", detail, remedy: "Check the limits under [files], or install vigia again." };
  }
  const works = `${attempt.sandbox}: a sample file was parsed in it`;
  if (attempt.sandbox === "process") {
    const detail = `${works}, but this does not keep the parser from the network`;
    return { name: NAME, status: "warning", detail, remedy: "Name no sandbox, and the best available one is used." };
  }
  // gVisor is for Linux alone, so elsewhere its absence is nothing to mend.
  const stronger = attempt.passedOver.filter(() => process.platform === "linux");
  const [gvisor] = stronger;
  if (!gvisor) return { name: NAME, status: "ok", detail: works };
  const broken = stronger.find(({ installed }) => installed);
  return {
    name: NAME,
    status: broken ? "warning" : "ok",
    detail: `${works} (${stronger.map(({ name, fault }) => `${name}: ${fault}`).join("; ")})`,
    remedy: `For a stronger one, which a server open to other machines needs, ${(broken ?? gvisor).remedy}.`,
  };
}

async function parseSample({ sandbox, policy, parserFolder }: AnalyzerOptions, scratch: string): Promise<Attempt> {
  await mkdir(scratch, { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(scratch, "check-"));
  try {
    await writeFile(join(folder, "sample"), "A sample.\n");
    const file = await open(join(folder, "sample"));
    const job = parserJob(parserFolder, file.fd, { name: "sample.txt" });
    return await runInBest(sandbox, policy(), job).finally(() => file.close());
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
