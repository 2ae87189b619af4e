import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Source } from "../../src/core/source.ts";
import { age, day, moment } from "../i18n/format.ts";
import { phraseFor } from "../i18n/language.ts";
import { passagesOf, textOf } from "../i18n/messages.ts";
import { Passages } from "./message.tsx";
import { Notice } from "./notice.tsx";
import { common, sourceStates } from "./text.ts";

const PROPER_NAMES = { nvd: "NVD", epss: "EPSS", kev: "CISA KEV", osv: "OSV", cvelist: "CVE List", searxng: "SearXNG" };

function sourceName(name: string): string {
  return phraseFor(PROPER_NAMES, name) ?? name;
}

/** Whether something's absence from this source means anything. */
export function hasAnswered(source: Source | undefined): source is Source {
  return source?.status === "ok" || source?.status === "stale";
}

/** The line under every result: where it came from, and how old that is. */
export function Sources({ sources }: { sources: Source[] }): ReactNode {
  return (
    <ul className="sources" aria-label={common.sources}>
      {sources.map((source, index) => (
        <li key={index} title={hintFor(source)}>
          <span className={`dot ${source.status}`} />
          <b>{sourceName(source.name)}</b> {describeState(source)}
        </li>
      ))}
    </ul>
  );
}

function hintFor({ detail, detail_coded, fetched_at }: Source): string | undefined {
  if (detail) return textOf(passagesOf(detail, detail_coded));
  return fetched_at ? moment(fetched_at) : undefined;
}

function describeState({ status, fetched_at, as_of }: Source): string {
  const parts = [
    (status !== "ok" || fetched_at === null) && sourceStates[status],
    fetched_at && age(fetched_at),
    as_of && common.dataOf(day(as_of)),
  ];
  return parts.filter(Boolean).join(", ");
}

/** Stands above a result, so that a source that failed is never read as "nothing found". */
export function SourceWarning({ sources }: { sources: Source[] }): ReactNode {
  const absent = sources.filter((source): boolean => !hasAnswered(source));
  const stale = sources.filter(({ status }) => status === "stale");
  // A source that answered has a detail only if part of it is missing.
  const passages = sources.flatMap(({ detail, detail_coded }) => (detail ? passagesOf(detail, detail_coded) : []));
  const details = new Map(passages.map((passage) => [passage.text, passage]));
  if (absent.length + stale.length + details.size === 0) return null;
  const names = (some: Source[]): string => some.map(({ name }) => sourceName(name)).join(", ");
  return (
    <Notice
      tone={absent.length + stale.length > 0 ? "warning" : "info"}
      title={absent.length > 0 ? common.incomplete : undefined}
    >
      {absent.length > 0 && <p>{common.incompleteBody(names(absent))}</p>}
      {stale.length > 0 && <p>{common.outOfDate(names(stale))}</p>}
      <p>
        <Passages passages={[...details.values()]} separator=" · " />
        {details.size > 0 && " · "}
        <Link className="unbroken" href="/status">
          {common.seeStatus}
        </Link>
      </p>
    </Notice>
  );
}
