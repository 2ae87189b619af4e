import { affecting, cpeMatch, kevEntry, nvdRecord, scored, writeFeeds } from "../fakes/cve-feeds.ts";

export const cveId = (number: number) => `CVE-2024-${10_000 + number}`;

/** Made-up feeds in which every record changes from one edition to the next, so that each sync has work to do. */
export function cveFeeds(folder: string, size: number) {
  const feeds = { folder, size, edition: 0, publish };

  function publish() {
    feeds.edition++;
    const date = new Date().toISOString();
    const records = Array.from({ length: size }, (_, number) =>
      nvdRecord(cveId(number), `Edition ${feeds.edition}. An overflow in Acme widget${number % 50} lets code run.`, {
        lastModified: date.slice(0, -1),
        ...scored((number % 100) / 10),
        ...affecting(cpeMatch(`acme:widget${number % 50}`, { versionEndExcluding: `2.${number}` })),
      }),
    );
    const epss = Object.fromEntries(records.map(({ id }, number) => [id, ((number + feeds.edition) % 1000) / 1000]));
    writeFeeds({ nvd: { 2024: records, modified: records }, epss, kev: [kevEntry(cveId(1))], date }, folder);
  }

  publish();
  return feeds;
}

export const editionOf = (record: { description: string }) => Number(/^Edition (\d+)/.exec(record.description)[1]);
