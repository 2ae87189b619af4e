/**
 * Holds this build to all that each earlier release offered to other programs. A removal, a change of type, a narrower
 * input or a looser output fails; an addition passes. testdata/ has a record of each release, which is never edited.
 *
 * To record a release, first add its new command lines and settings to outputs.ts and settings.ts. Then:
 *   VIGIA_RECORD_CONTRACT=0.2 npx vitest run test/contract
 * With VIGIA_CHECKOUT=FOLDER as well, what is recorded is the checkout that was built in that folder.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { breaksOf } from "./breaks.ts";
import { commands } from "./commands.ts";
import { readFacts, writeFacts } from "./facts.ts";
import { writeFiles } from "./installation.ts";
import { outputs } from "./outputs.ts";
import { routes } from "./routes.ts";
import { settings } from "./settings.ts";
import { tools } from "./tools.ts";

const RECORDS = join(import.meta.dirname, "testdata");
const { VIGIA_RECORD_CONTRACT } = process.env;
/** Each starts the program dozens of times, while other test files run. */
const timeout = 600_000;

it.for(Object.entries({ commands, outputs, routes, tools, settings }))(
  "keeps the %s of every release",
  { timeout },
  async ([name, observe]) => {
    const offered = await observe();
    if (VIGIA_RECORD_CONTRACT)
      writeFiles(join(RECORDS, VIGIA_RECORD_CONTRACT), { [`${name}.txt`]: writeFacts(offered) });

    const breaks = readdirSync(RECORDS).flatMap((release) => {
      const recorded = readFacts(readFileSync(join(RECORDS, release, `${name}.txt`), "utf8"));
      expect(recorded).not.toEqual({});
      return breaksOf(recorded, offered, [release]);
    });
    expect(breaks).toEqual([]);
  },
);
