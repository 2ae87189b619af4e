import type { ReactNode } from "react";
import type { AdvisoryRecord } from "../../src/research/advisories/schema.ts";
import { References } from "../cve/references.tsx";
import { Scores } from "../cve/scores.tsx";
import { text as cveText } from "../cve/text.ts";
import { day } from "../i18n/format.ts";
import { Facts, Section } from "../kit/layout.tsx";
import { AdvisoryLink, IdLinks, OutsideLink } from "../kit/links.tsx";
import { ServerMessage } from "../kit/message.tsx";
import { Notes, Notice } from "../kit/notice.tsx";
import { CvssBadge, EpssFigure, KevBadge } from "../kit/risk.tsx";
import { Sources, SourceWarning } from "../kit/sources.tsx";
import { renderMarkdown } from "../markdown/render.tsx";
import { text as packagesText } from "../packages/text.ts";
import { AffectedPackages } from "./affected.tsx";
import { text } from "./text.ts";

/** The advisory as evidence, where no page's heading names it. */
export function AdvisoryCard({ advisory }: { advisory: AdvisoryRecord }): ReactNode {
  return (
    <>
      <div>
        <h3 className="card-title">
          <AdvisoryLink id={advisory.id} />
        </h3>
        <p className="muted" lang="en">
          {advisory.summary}
        </p>
      </div>
      <AdvisoryView advisory={advisory} />
    </>
  );
}

export function AdvisoryView({ advisory }: { advisory: AdvisoryRecord }): ReactNode {
  const { withdrawn, affected, also_affected, details, scores, references, sources, notes_coded } = advisory;
  // The notice of a withdrawal says what its note does.
  const isShown = (_: unknown, index: number): boolean => notes_coded?.[index]?.code !== "advisory.withdrawn";
  return (
    <>
      {withdrawn && (
        <Notice tone="warning" title={text.withdrawn(day(withdrawn))}>
          {text.withdrawnBody}
        </Notice>
      )}
      <SourceWarning sources={sources} />
      <Notes notes={advisory.notes.filter(isShown)} coded={notes_coded?.filter(isShown)} />
      <div className="stack close">
        <Overview advisory={advisory} />
        <Sources sources={sources} />
      </div>
      <AffectedPackages title={cveText.packages} packages={affected} />
      {also_affected.length > 0 && <AffectedPackages title={text.alsoAffected} packages={also_affected} />}
      {details && (
        <Section title={text.details}>
          {/* Its links stay text, as in a knowledge-base document: a report of malware names the malware's servers. */}
          <div className="prose description" lang="en">
            {renderMarkdown(details, { breaks: false, mayLink: () => false })}
          </div>
        </Section>
      )}
      {scores.length > 0 && <Scores scores={scores} />}
      {references.length > 0 && <References references={references} />}
    </>
  );
}

function Overview({ advisory }: { advisory: AdvisoryRecord }): ReactNode {
  const { id, scores, severity, epss, kev, sources, published, modified, url, note } = advisory;
  const rated = advisory.distribution_rating;
  const cves = advisory.cves.map((cve) => cve.id);
  const aliases = advisory.aliases.filter((alias) => alias !== id && !cves.includes(alias));
  return (
    <div className="card stack close">
      {(advisory.malicious || advisory.informational) && (
        <p className="row">
          {advisory.malicious && <span className="badge critical">{packagesText.malicious}</span>}
          {advisory.informational && (
            <span className="badge" lang="en">
              {advisory.informational}
            </span>
          )}
        </p>
      )}
      <Facts
        facts={[
          ["CVSS", <CvssBadge key="cvss" score={scores[0]} rating={severity} />],
          [packagesText.ratedBy(rated?.distribution ?? ""), rated?.rating],
          ["EPSS", cves.length > 0 && <EpssFigure key="epss" epss={epss} sources={sources} />],
          ["CISA KEV", cves.length > 0 && <KevBadge key="kev" kev={kev} sources={sources} />],
          [text.cves, cves.length > 0 && <IdLinks key="cves" ids={cves} />],
          [text.aliases, aliases.length > 0 && <IdLinks key="aliases" ids={aliases} />],
          [cveText.published, published && day(published)],
          [cveText.modified, modified && day(modified)],
          [text.original, <OutsideLink key="url" href={url} />],
        ]}
      />
      {note && (
        <p className="muted small">
          <ServerMessage text={note} coded={advisory.note_coded} />
        </p>
      )}
    </div>
  );
}
