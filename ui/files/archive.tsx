import type { ReactNode } from "react";
import type { ArchiveList, Entry } from "../../src/research/files/schema.ts";
import { bytes, visible } from "../i18n/format.ts";
import { Section } from "../kit/layout.tsx";
import { Table } from "../kit/table.tsx";
import { Warnings } from "./overview.tsx";
import { text } from "./text.ts";

export function ArchiveIndex({ result }: { result: ArchiveList }): ReactNode {
  return (
    <>
      <Warnings warnings={result.warnings} />
      <Entries entries={result.entries} />
    </>
  );
}

export function Entries({ entries }: { entries: Entry[] }): ReactNode {
  return (
    <Section title={text.entries} count={entries.length}>
      <Table
        label={text.entries}
        folds
        rows={entries}
        columns={[
          {
            header: text.file,
            look: "main",
            cell: ({ path, encrypted, not_inspected, sha256 }) => (
              <>
                <code>{visible(path)}</code> {encrypted && <span className="badge medium">{text.encrypted}</span>}
                {not_inspected && <small lang="en">{not_inspected}</small>}
                {sha256 && (
                  <small title="SHA-256">
                    <code className="whole">{sha256}</code>
                  </small>
                )}
              </>
            ),
          },
          { header: text.type, look: "tight", cell: ({ kind, type }) => (kind === "file" ? (type ?? "–") : kind) },
          { header: text.size, look: "number", cell: ({ size }) => bytes(size) },
        ]}
      />
    </Section>
  );
}
