import { SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { DarkwebResults, IndexState } from "../../src/research/darkweb/schema.ts";
import type { Page, WebResults } from "../../src/research/web/schema.ts";
import { visible } from "../i18n/format.ts";
import { Button } from "../kit/buttons.tsx";
import { Facts } from "../kit/layout.tsx";
import { OutsideLink } from "../kit/links.tsx";
import { Notice } from "../kit/notice.tsx";
import { Sources } from "../kit/sources.tsx";
import { Empty } from "../kit/states.tsx";
import { common } from "../kit/text.ts";
import { renderMarkdown } from "../markdown/render.tsx";
import { indexStates, text } from "./text.ts";

export function WebHits({ result }: { result: WebResults }): ReactNode {
  return (
    <>
      {result.data.length === 0 && <Empty icon={SearchX} title={text.noHits} />}
      <ol className="hits">
        {result.data.map(({ title, url, snippet }, index) => (
          <li key={index}>
            <h3>
              <OutsideLink href={url}>{title || url}</OutsideLink>
            </h3>
            <small className="clip">{visible(url)}</small>
            <p>{snippet}</p>
          </li>
        ))}
      </ol>
      {result.cached && <small className="muted">{text.cached}</small>}
      <Sources sources={result.sources} />
    </>
  );
}

const PAGE_CHARS_AT_ONCE = 20_000;

/** A page's own links grant nothing to the model, and are not offered to the reader either. */
export function PageText({ result }: { result: Page }): ReactNode {
  const [chars, setChars] = useState(PAGE_CHARS_AT_ONCE);
  return (
    <>
      <div>
        {result.title && <h3>{result.title}</h3>}
        <OutsideLink href={result.url} />
      </div>
      <Sources sources={result.sources} />
      <div className="prose">
        {renderMarkdown(result.text.slice(0, chars), { breaks: false, mayLink: () => false })}
      </div>
      {chars < result.text.length && (
        <Button onClick={() => setChars(chars + PAGE_CHARS_AT_ONCE)}>{common.loadMore}</Button>
      )}
    </>
  );
}

export function DarkwebEntries({ result }: { result: DarkwebResults }): ReactNode {
  return (
    <>
      <Notice tone="warning" title={text.darkwebTitle}>
        {text.darkwebBody}
      </Notice>
      <Facts facts={result.indexes.map((index) => [index.name, describeIndex(index)])} />
      <ol className="hits">
        {result.data.map(({ title, url, snippet, indexes }, index) => (
          <li key={index}>
            <h3>{title}</h3>
            <code>{visible(url)}</code>
            <p>{snippet}</p>
            <small>
              {text.listedBy} {indexes.join(", ")}
            </small>
          </li>
        ))}
      </ol>
      <Sources sources={result.sources} />
    </>
  );
}

function describeIndex({ state, route, entries, detail }: IndexState): string {
  const how = route && (route === "tor" ? text.overTor : text.overOpenWeb);
  return [indexStates[state], how, state === "answered" && text.entries(entries), detail].filter(Boolean).join(" · ");
}
