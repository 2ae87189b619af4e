import type { ReactNode } from "react";
import { Section } from "../kit/layout.tsx";
import { OutsideLink } from "../kit/links.tsx";
import { useFirst } from "../kit/table.tsx";
import { text } from "./text.ts";

const FIRST_REFERENCES = 8;

interface Reference {
  url: string;
  /** An advisory's references have none. */
  tags?: string[];
}

export function References({ references }: { references: Reference[] }): ReactNode {
  const { shown, more } = useFirst(
    references.toSorted((a, b) => Number(isRemedy(b)) - Number(isRemedy(a))),
    FIRST_REFERENCES,
  );
  return (
    <Section title={text.references} count={references.length}>
      <ul className="lines references">
        {shown.map(({ url, tags = [] }, index) => (
          <li key={index}>
            <OutsideLink href={url} />
            <small lang="en">{tags.join(", ")}</small>
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}

function isRemedy({ tags = [] }: Reference): boolean {
  return tags.some((tag) => /patch|vendor.advisory|mitigation/i.test(tag)) && !tags.includes("Broken Link");
}
