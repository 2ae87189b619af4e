import type { ReactNode } from "react";
import type { DistributionRating } from "../../src/research/advisories/schema.ts";
import { text } from "./text.ts";

export function Fixes({ fixed }: { fixed: string[] }): ReactNode {
  if (fixed.length === 0) return <span className="muted">{text.noFix}</span>;
  return fixed.map((version) => (
    <code key={version} className="fix">
      {version}
    </code>
  ));
}

export function Rating({ rated }: { rated: DistributionRating | null | undefined }): ReactNode {
  if (!rated) return null;
  return (
    <small>
      {text.ratedBy(rated.distribution)}: <b lang="en">{rated.rating}</b>
    </small>
  );
}
