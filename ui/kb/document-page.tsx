import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import type { KbDocument } from "../../src/research/kb/schema.ts";
import { json, path } from "../api/http.ts";
import { Page } from "../kit/layout.tsx";
import { Notes } from "../kit/notice.tsx";
import { Sources } from "../kit/sources.tsx";
import { Loaded } from "../kit/states.tsx";
import { Credit, KbSections } from "./document.tsx";
import { fullTitle } from "./hits.tsx";
import { text } from "./text.ts";

const SECTIONS_A_REQUEST = 100;

export default function KbDocumentPage(): ReactNode {
  // From the address itself, because the router decodes only some of the characters that an id may hold.
  const id = decodeURIComponent(location.pathname.slice("/kb/".length));
  const query = useQuery({ queryKey: [path`/v1/kb/${id}`], queryFn: ({ signal }) => wholeDocument(id, signal) });
  return (
    <Page title={query.data ? fullTitle(query.data) : text.title} back={{ href: "/kb", label: text.title }}>
      <Loaded query={query}>{(whole) => <Reader whole={whole} />}</Loaded>
    </Page>
  );
}

async function wholeDocument(id: string, signal: AbortSignal, from = 1): Promise<KbDocument> {
  const part = await json<KbDocument>(`${path`/v1/kb/${id}`}?from=${from}&limit=${SECTIONS_A_REQUEST}`, { signal });
  if (part.next === null) return part;
  const rest = await wholeDocument(id, signal, part.next);
  return { ...part, sections: [...part.sections, ...rest.sections] };
}

function Reader({ whole }: { whole: KbDocument }): ReactNode {
  useEffect(() => {
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }, []);
  const outline = whole.outline.filter(({ heading }) => heading !== "");
  return (
    <div className="reader">
      <div className="stack">
        <Notes notes={whole.notes} />
        <Credit document={whole} />
        <KbSections sections={whole.sections} />
        <Sources sources={whole.sources} />
      </div>
      {outline.length > 1 && (
        <nav className="outline" aria-label={text.contents}>
          <h2>{text.contents}</h2>
          {outline.map(({ number, heading }) => (
            <a key={number} href={`#section-${number}`} lang="en">
              {heading}
            </a>
          ))}
        </nav>
      )}
    </div>
  );
}
