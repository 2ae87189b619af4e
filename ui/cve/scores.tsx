import type { ReactNode } from "react";
import type { Cve } from "../../src/research/cve/schema.ts";
import { Facts, Section } from "../kit/layout.tsx";
import { CvssBadge } from "../kit/risk.tsx";
import { Table } from "../kit/table.tsx";
import { text } from "./text.ts";
import { authorName } from "./tiles.tsx";

export function Scores({ scores, ssvc }: { scores: Cve["scores"]; ssvc?: Cve["ssvc"] }): ReactNode {
  return (
    <Section title={text.scores}>
      {scores.length > 0 && (
        <Table
          label={text.scores}
          folds
          rows={scores}
          columns={[
            { header: "CVSS", look: "tight", cell: (score) => <CvssBadge score={score} /> },
            { header: text.version, look: "tight", cell: ({ version }) => version },
            { header: text.author, look: "tight", cell: ({ source }) => authorName(source) },
            { header: "Vector", look: "main", cell: ({ vector }) => <code>{vector}</code> },
          ]}
        />
      )}
      {ssvc && (
        <Facts facts={Object.entries(ssvc).map(([point, value]) => [`SSVC ${point.replaceAll("_", " ")}`, value])} />
      )}
    </Section>
  );
}
