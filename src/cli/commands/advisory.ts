import type { Command } from "commander";
import { advisoriesPart } from "../../app/advisories.ts";
import { invalidInput } from "../../core/problem.ts";
import type { TypedQuestion } from "../../research/advisories/question.ts";
import type { AdvisoryList } from "../../research/advisories/schema.ts";
import type { Cli } from "../cli.ts";
import { messages } from "../messages.ts";
import { advisoryListView } from "../views/advisories.ts";

const EXAMPLES = `
Examples:
  vigia advisory npm lodash 4.17.20
  vigia advisory maven org.apache.logging.log4j:log4j-core 2.14.1
  vigia advisory Debian:12 openssl 3.0.9-1
  vigia advisory pkg:pypi/django@4.2.1`;

export default function advisory(command: Command, cli: Cli): void {
  command
    .argument("<ecosystem>", "npm, PyPI, Maven, Go, Debian:12, ...; or a package URL alone")
    .argument("[name]", "the package")
    .argument("[version]", "one exact version; without it, all versions")
    .addHelpText("after", EXAMPLES)
    .action(async (ecosystem: string, name: string | undefined, version: string | undefined) => {
      const question = await questionOf(ecosystem, name, version);
      const remote = cli.remote();
      const list = remote
        ? await remote.post<AdvisoryList>("/v1/advisories/query", question)
        : await cli.invoke((await cli.app.use(advisoriesPart)).tools.query, question);
      cli.report(list, advisoryListView);
    });
}

async function questionOf(first: string, second?: string, third?: string): Promise<TypedQuestion> {
  const isPurl = /^\s*pkg:/i.test(first);
  if (!isPurl && second !== undefined) return { ecosystem: first, name: second, version: third };
  if (!isPurl || second !== undefined) {
    throw invalidInput(messages.package_missing());
  }
  const { packageOfPurl } = await import("../../versions/purl.ts");
  const { type, ecosystem, name, version } = packageOfPurl(first);
  return { ecosystem: ecosystem ?? type, name, version: version ?? undefined };
}
