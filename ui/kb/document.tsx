import type { ReactNode } from "react";
import type { KbDocument, KbHit, KbSection } from "../../src/research/kb/schema.ts";
import { Facts } from "../kit/layout.tsx";
import { OutsideLink } from "../kit/links.tsx";
import { Notes } from "../kit/notice.tsx";
import { Sources } from "../kit/sources.tsx";
import { renderMarkdown } from "../markdown/render.tsx";
import { KbLink } from "./hits.tsx";
import { text } from "./text.ts";

/** The part of a document that a model was given. */
export function KbPassage({ result }: { result: KbDocument }): ReactNode {
  const { sections, total_sections } = result;
  return (
    <>
      <div>
        <h3 className="card-title">
          <KbLink hit={result} />
        </h3>
        <p className="muted">{text.sections(sections[0]?.number ?? 0, sections.at(-1)?.number ?? 0, total_sections)}</p>
      </div>
      <Notes notes={result.notes} />
      <Credit document={result} />
      <KbSections sections={sections} />
      <Sources sources={result.sources} />
    </>
  );
}

export function Credit({ document: { attribution, license, url } }: { document: KbHit }): ReactNode {
  return (
    <div className="card">
      <Facts
        facts={[
          [text.attribution, attribution],
          [text.licence, license],
          [text.original, url && <OutsideLink key={url} href={url} />],
        ]}
      />
    </div>
  );
}

/** Links inside a document stay text: guides to attacks are full of addresses that nobody should open. */
export function KbSections({ sections }: { sections: KbSection[] }): ReactNode {
  return (
    <div className="prose" lang="en">
      {sections.map((section, index) => (
        <section key={section.number} id={`section-${section.number}`}>
          {section.heading && section.heading !== sections[index - 1]?.heading && <h2>{section.heading}</h2>}
          {renderMarkdown(section.text, { breaks: false, mayLink: () => false })}
        </section>
      ))}
    </div>
  );
}
