import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { KbHit, KbResults } from "../../src/research/kb/schema.ts";
import { path } from "../api/http.ts";
import { Notes } from "../kit/notice.tsx";
import { hasAnswered, Sources, SourceWarning } from "../kit/sources.tsx";
import { Empty } from "../kit/states.tsx";
import { domainNames, text } from "./text.ts";

export function KbHits({ result: { data, notes, sources } }: { result: KbResults }): ReactNode {
  return (
    <>
      <SourceWarning sources={sources} />
      <Notes notes={notes} />
      {data.length === 0 && sources.some(hasAnswered) && <Empty icon={SearchX} title={text.noResults} />}
      <ol className="hits">
        {data.map((hit) => (
          <li key={hit.id}>
            <h3>
              <KbLink hit={hit} />
              {hit.domains.map((domain) => (
                <span key={domain} className="badge">
                  {domainNames[domain]}
                </span>
              ))}
            </h3>
            <p lang="en">{hit.snippet}</p>
            <small>
              {hit.attribution} · {hit.license}
            </small>
          </li>
        ))}
      </ol>
      <Sources sources={sources} />
    </>
  );
}

/** Opens the document at the section that matched. */
export function KbLink({ hit }: { hit: KbHit }): ReactNode {
  return <Link href={path`/kb/${hit.id}` + (hit.section > 1 ? `#section-${hit.section}` : "")}>{fullTitle(hit)}</Link>;
}

export function fullTitle({ title, external_id }: KbHit): string {
  return external_id === null || title.includes(external_id) ? title : `${external_id} ${title}`;
}
