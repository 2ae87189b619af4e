import { describeAge, type Source } from "../../core/source.ts";
import type { Terminal } from "../terminal.ts";
import { wrap } from "./layout.ts";

/** The age of each source on one line, then a line for each thing that they have to explain. */
export function sourcesView(sources: readonly Source[], terminal: Terminal): string {
  const ages = sources.map((source) => {
    const text = `${source.name} ${stateOf(source)}`;
    return source.status === "ok" ? terminal.dim(text) : terminal.yellow(text);
  });
  const details = [...new Set(sources.flatMap(({ detail }) => detail ?? []))].map((detail) => {
    const alike = sources.filter((source) => source.detail === detail);
    const text = wrap(detail, terminal, `  ${alike.map(({ name }) => name).join(", ")}: `);
    return alike.every(({ status }) => status === "ok") ? terminal.dim(text) : terminal.yellow(text);
  });
  return [wrap(ages.join(terminal.dim(" · ")), terminal, terminal.dim("Sources: ")), ...details].join("\n");
}

function stateOf({ status, fetched_at, as_of }: Source): string {
  if (status === "missing") return "not loaded";
  if (status === "failed" || fetched_at === null) return status;
  const isOlder = as_of !== undefined && as_of.slice(0, 10) < fetched_at.slice(0, 10);
  return `${status === "stale" ? "STALE, " : ""}${describeAge(fetched_at)}${isOlder ? ` (data of ${as_of.slice(0, 10)})` : ""}`;
}
