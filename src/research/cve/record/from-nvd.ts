import type { CveFacts } from "../schema.ts";
import { type CnaProduct, cnaRanges } from "./cna-ranges.ts";
import { englishText, type Localised, mainProductsFirst, mergeReferences, realCwes, ssvcOf, utcTime } from "./facts.ts";
import { type NvdConfiguration, nvdRanges } from "./nvd-ranges.ts";
import { type CvssData, rankScores, scoreOf } from "./scores.ts";

type Metric = { source?: string; cvssData?: CvssData; ssvcData?: { options?: Record<string, string>[] } };

/** The fields that we read of a record in NVD's JSON 2.0. */
interface NvdRecord {
  id: string;
  sourceIdentifier?: string;
  published: string;
  lastModified: string;
  vulnStatus?: string;
  cveTags?: { tags?: string[] }[];
  descriptions?: Localised[];
  metrics?: Record<string, Metric[] | undefined>;
  weaknesses?: { description?: Localised[] }[];
  configurations?: NvdConfiguration[];
  affected?: { affectedData?: CnaProduct[] }[];
  references?: { url?: string; tags?: string[] }[];
}

const CVSS_LISTS = Object.entries({
  cvssMetricV40: "4.0",
  cvssMetricV31: "3.1",
  cvssMetricV30: "3.0",
  cvssMetricV2: "2.0",
});

/**
 * Reads one item of a `vulnerabilities` list; undefined if it is broken. Checking each against a schema would double
 * the time of a sync, so a field of the wrong type is caught where it throws.
 */
export function factsFromNvd(item: unknown): CveFacts | undefined {
  try {
    return read((item as { cve: NvdRecord }).cve);
  } catch {
    return undefined;
  }
}

function read(record: NvdRecord): CveFacts {
  const description = englishText(record.descriptions);
  const listed = CVSS_LISTS.flatMap(([list, version]) =>
    (record.metrics?.[list] ?? []).flatMap(
      ({ cvssData, source }) => scoreOf(cvssData, version, source ?? "unknown") ?? [],
    ),
  );
  const scores = rankScores(listed, record.sourceIdentifier ?? "");
  const fromIssuer = cnaRanges((record.affected ?? []).flatMap(({ affectedData }) => affectedData ?? []));
  return {
    id: record.id.toUpperCase(),
    status: record.vulnStatus ?? "Published",
    description,
    published: utcTime(record.published),
    modified: utcTime(record.lastModified),
    tags: (record.cveTags ?? []).flatMap(({ tags }) => tags ?? []),
    cvss: scores[0] ?? null,
    scores,
    ssvc: ssvcOf(record.metrics?.ssvcV203?.[0]?.ssvcData?.options),
    cwes: realCwes((record.weaknesses ?? []).flatMap(({ description = [] }) => description.map(({ value }) => value))),
    affected: mainProductsFirst([...nvdRanges(record.configurations ?? []), ...fromIssuer], description),
    references: mergeReferences(record.references),
  };
}
