import { toProblem } from "../core/problem.ts";
import type { JobReply } from "../sandbox/child-job.ts";
import { type Input, readList } from "./read.ts";
import type { NamedList } from "./tally.ts";

process.on("message", async (input: Input) => {
  const reply: JobReply<NamedList> = await readList(input).then(
    (result) => ({ result }),
    (error: unknown) => ({ problem: toProblem(error) }),
  );
  process.send?.(reply);
});
