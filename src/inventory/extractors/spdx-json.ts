import * as z from "zod";
import { readJson } from "../../core/data-file.ts";
import { entryOfComponent, placeInJson } from "./component.ts";
import type { Extractor } from "./extractor.ts";

const Document = z.object({
  spdxVersion: z.string(),
  packages: z
    .array(
      z.object({
        name: z.string().nullish(),
        versionInfo: z.string().nullish(),
        sourceInfo: z.string().nullish(),
        externalRefs: z.array(z.object({ referenceType: z.string(), referenceLocator: z.string() })).nullish(),
      }),
    )
    .default([]),
});

/** SPDX 2. */
export const spdxJson: Extractor = {
  format: "SPDX JSON",
  fileName: /(^|[._-])(s?bom|spdx)\.json$/i,
  content: /"spdxVersion"\s*:/,

  extract(text) {
    // GitHub's API wraps the document in an object.
    const isWrapped = /^\s*\{\s*"sbom"/.test(text);
    const { packages } = isWrapped ? readJson(text, z.object({ sbom: Document })).sbom : readJson(text, Document);
    return packages.map(({ name, versionInfo, sourceInfo, externalRefs }) => {
      const purl = externalRefs?.find(({ referenceType }) => /(^|\/)purl$/.test(referenceType))?.referenceLocator;
      return entryOfComponent({ name, version: versionInfo, purl, sourceInfo }, placeInJson({ name, purl }));
    });
  },
};
