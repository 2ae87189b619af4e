import type { Audit } from "../audit/schema.ts";
import { parseInput } from "../core/input.ts";
import { Failure, type Problem, toProblem } from "../core/problem.ts";
import type { Epss, Kev } from "../core/score.ts";
import { hasAnswered, type Source } from "../core/source.ts";
import { excerpt } from "../core/text.ts";
import type { Cves } from "../research/cve/cves.ts";
import type { ShortCve } from "../research/cve/schema.ts";
import { CveQuery } from "../research/cve/search/query.ts";
import type { Stack } from "./stack.ts";

/** One vulnerability that concerns one thing of the stack. */
export interface Match {
  subject: string;
  id: string;
  aliases: string[];
  /** "unknown": it names the product, but the versions cannot be compared. "mentioned": there is no version to compare. */
  verdict: "affected" | "unknown" | "mentioned";
  summary: string;
  cvss: number | null;
  epss: Epss | null;
  kev: Kev | null;
  fixed: string[];
  /** Such as that it was matched only by the name in its KEV entry. */
  note?: string;
}

/** The stack as it stands now. */
export interface StackScan {
  matches: Match[];
  /** Packages that an audit passed over, such as an unpinned line. */
  skipped: { subject: string; reason: string }[];
  /** What a search or audit says of its own result, such as the products that it left out. */
  notes: { subject: string; note: string }[];
  /** What could not be checked this time. */
  failures: (Problem & { subject: string })[];
  sources: Source[];
}

export interface Scanners {
  cves: Cves;
  audit(path: string): Promise<Audit>;
}

const SUMMARY_CHARS = 200;

/** One entry that fails does not cost the others. Nothing of the stack's products or keywords leaves the machine. */
export async function scanStack(stack: Stack, { cves, audit }: Scanners): Promise<StackScan> {
  const scan: StackScan = { matches: [], skipped: [], notes: [], failures: [], sources: [] };

  async function attempt(subject: string, work: () => Source[] | Promise<Source[]>): Promise<void> {
    try {
      const sources = await work();
      const isNew = (source: Source): boolean =>
        !scan.sources.some(({ name, status }) => name === source.name && status === source.status);
      scan.sources.push(...sources.filter(isNew));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      scan.failures.push({ subject, ...toProblem(error) });
    }
  }

  const search = (subject: string, query: object): Promise<void> =>
    attempt(subject, () => {
      const { data, notes, sources } = cves.searchAll(parseInput(CveQuery, query));
      for (const cve of data) scan.matches.push(cveMatch(subject, cve));
      for (const note of notes) scan.notes.push({ subject, note });
      return sources;
    });

  for (const { product, version } of stack.products)
    await search(version ? `${product} ${version}` : product, { product, version });
  for (const query of stack.keywords) await search(`"${query}"`, { query });
  for (const path of stack.paths) {
    await attempt(path, async () => {
      const result = await audit(path);
      scan.matches.push(...packageMatches(result));
      scan.skipped.push(...result.not_checked.map(({ name, reason }) => ({ subject: name, reason })));
      // An audit's notes qualify its findings. What it could not check is among the skipped and the sources.
      if (result.findings.length > 0) for (const note of result.notes) scan.notes.push({ subject: path, note });
      return result.sources;
    });
  }
  // Without KEV or EPSS, silence would read as "nothing entered KEV".
  for (const { name, detail = "" } of scan.sources.filter((source) => !hasAnswered(source))) {
    scan.failures.push({
      subject: name,
      code: "unavailable",
      message: `This source gave no answer. ${detail}`.trim(),
    });
  }
  return scan;
}

function cveMatch(subject: string, cve: ShortCve): Match {
  const { id, verdict, description, cvss, epss, kev, affected = [], note } = cve;
  const fixed = [...new Set(affected.flatMap((row) => row.fixed ?? []))];
  const summary = excerpt(kev?.name || description, SUMMARY_CHARS);
  return {
    subject,
    id,
    aliases: [],
    verdict: verdict ?? "mentioned",
    summary,
    cvss: cvss?.score ?? null,
    epss,
    kev,
    fixed,
    note,
  };
}

function packageMatches({ findings }: Audit): Match[] {
  return findings.flatMap(({ ecosystem, name, version, advisories }) =>
    advisories.map(({ id, aliases, summary, scores, epss, kev, fixed }) => ({
      subject: `${ecosystem} ${name} ${version}`,
      id,
      aliases,
      verdict: "affected" as const,
      summary: excerpt(summary, SUMMARY_CHARS),
      cvss: scores[0]?.score ?? null,
      epss,
      kev,
      fixed,
    })),
  );
}
