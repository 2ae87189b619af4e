/** Commands, arguments and flags, as the help of a build lists them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Fact, type Facts, fact, group, listed } from "./facts.ts";
import { CHECKOUT, type Installation, install } from "./installation.ts";

/** Each ends where one of a fixed set of words belongs. The refusal of another word lists the set. */
const CHOICES = [
  "-p hello --mode",
  "sync",
  "cve search a --sort",
  "audit --format",
  "audit --fail-on",
  "watch --format",
  "kb search a --domain",
];

export async function commands(): Promise<Facts> {
  const vigia = await install();
  const choices = CHOICES.map(async (line) => {
    const { error } = await vigia.json(`${line} xyzzy`);
    const words = /(?:one of|are): ([^.]+)/.exec(error.message)?.[1].split(", ");
    return [`vigia ${line}`, fact(words ? `takes word; of ${words.sort().join("|")}` : error.message)];
  });
  return {
    bin: listed(Object.keys(JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8")).bin)),
    choices: group(Object.fromEntries(await Promise.all(choices))),
    vigia: await commandAt(vigia, []),
  };
}

async function commandAt(vigia: Installation, path: string[]): Promise<Fact> {
  const { stdout: help } = await vigia.run([...path, "--help"]);
  const terms = (heading: string) =>
    [...(help.split(`\n${heading}:\n`)[1]?.split("\n\n")[0] ?? "").matchAll(/^ {2}(\S+(?: \S+)*)/gm)].map(([, t]) => t);

  const parts: Facts = {};
  const positional = help.split("\n")[0].match(/[<[]\S+/g) ?? [];
  for (const [index, word] of positional.filter((word) => !/^\[(options|command)\]$/.test(word)).entries()) {
    const required = word.startsWith("<") ? "; required" : "";
    parts[`argument ${index + 1}`] = fact(`takes ${word.includes("...") ? "one|several" : "one"}${required}`);
  }
  for (const term of terms("Options")) {
    const [, flags, value = ""] = /^(.+?)(?: ([<[].*))?$/.exec(term)!;
    const counts = [!value.startsWith("<") && "none", value && "one", value.includes("...") && "several"];
    for (const flag of flags.split(", ")) parts[flag] = fact(`takes ${counts.filter(Boolean).join("|")}`);
  }
  const names = terms("Commands")
    .flatMap((term) => term.split(" ")[0].split("|"))
    .filter((name) => name !== "help");
  const below = await Promise.all(names.map(async (name) => [name, await commandAt(vigia, [...path, name])]));
  return group({ ...parts, ...Object.fromEntries(below) });
}
