import { DatabaseZap } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { SyncState } from "../../src/mirrors/schema.ts";
import { phraseFor } from "../i18n/language.ts";
import { Command } from "../kit/layout.tsx";
import { Spinner } from "../kit/states.tsx";
import { common } from "../kit/text.ts";
import { partNames, text } from "./text.ts";
import { useStatus } from "./use-status.ts";

/** Says what is still loading, or how to load it. Shows nothing once every mirror has data. */
export function FirstRun(): ReactNode {
  const status = useStatus().data;
  if (status === undefined) return null;
  const { running } = status.sync;
  const empty = status.mirrors.filter(({ sources }) => {
    const missing = sources.filter((source) => source.status === "missing").length;
    // A few sources that stay unloaded may be the operator's choice, and no reason to keep asking.
    return missing > (running ? 0 : sources.length / 2);
  });
  if (empty.length === 0) return null;
  return (
    <section className="card stack">
      <div className="row">
        <DatabaseZap />
        <h2 className="grow">{text.notLoaded(empty.map(({ name }) => partNames[name]).join(", "))}</h2>
        <Link href="/status">{common.seeStatus}</Link>
      </div>
      <p className="muted">{running ? text.loadingHint : text.loadWith}</p>
      {running ? (
        <SyncProgress running={running} />
      ) : (
        <Command>{status.offline ? "vigia sync --from FOLDER" : "vigia sync"}</Command>
      )}
    </section>
  );
}

export function SyncProgress({ running }: { running: NonNullable<SyncState["running"]> }): ReactNode {
  const title = text.loading(phraseFor(partNames, running.mirror) ?? running.mirror);
  return (
    <div className="sync">
      <Spinner />
      <b>{title}</b>
      <span className="muted clip">{running.label}</span>
      <progress aria-label={title} value={running.total ? running.done / running.total : undefined} />
    </div>
  );
}
