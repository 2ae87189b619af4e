import { fork, type Serializable } from "node:child_process";
import { messages } from "../core/messages.ts";
import { Failure, type Problem, unavailable } from "../core/problem.ts";

/** What the script sends back, once, for the one message that it gets. */
export type JobReply<Result> = { result: Result } | { problem: Problem };

/**
 * Runs one job in a process of its own, which has none of our environment. A thread will not do for a large input: one
 * large allocation past a thread's heap limit aborts the whole process.
 */
export async function runInChild<Result>(
  script: string,
  job: Serializable,
  { heapMb, signal }: { heapMb: number; signal: AbortSignal },
): Promise<Result> {
  signal.throwIfAborted();
  const child = fork(script, {
    execArgv: [`--max-old-space-size=${heapMb}`],
    env: {},
    stdio: "ignore",
    serialization: "advanced",
    signal,
    killSignal: "SIGKILL",
  });
  try {
    const reply = await new Promise<JobReply<Result>>((resolve, reject) => {
      child.once("message", resolve).on("error", reject);
      // V8 aborts at its own limit, and the system kills at a container's.
      child.once("close", (status, endedBy) =>
        reject(
          endedBy
            ? unavailable(messages.out_of_memory({ megabytes: heapMb }), { rule: "too_complex" })
            : new Error(`${script} ended with status ${status}.`),
        ),
      );
      // A write fails only if the process has ended, which the above reports.
      child.send(job, () => {});
    });
    if ("problem" in reply) throw Failure.from(reply.problem);
    return reply.result;
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    child.kill("SIGKILL");
  }
}
