import { idOf, type Work } from "./work.ts";

interface Product {
  name: string;
  version: string;
  description: string;
  license: string;
}

/**
 * CycloneDX 1.6. It has no time and no serial number, so that equal builds give equal files. The list is flat, because
 * some scanners skip nested components; `dependencies` says which package a work comes with.
 */
export function sbom(product: Product, works: readonly Work[]): object {
  const { name, version, description, license } = product;
  const childrenOf = (parent: Work): string[] =>
    works.filter(({ parents }) => parents.includes(idOf(parent))).map(idOf);
  return {
    $schema: "http://cyclonedx.org/schema/bom-1.6.schema.json",
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    version: 1,
    metadata: {
      lifecycles: [{ phase: "build" }],
      component: {
        "bom-ref": idOf(product),
        type: "application",
        name,
        version,
        description,
        licenses: licenses(license),
      },
    },
    components: works.map(component),
    dependencies: [
      { ref: idOf(product), dependsOn: works.filter(({ parents }) => parents.length === 0).map(idOf) },
      ...works
        .map((work) => ({ ref: idOf(work), dependsOn: childrenOf(work) }))
        .filter(({ dependsOn }) => dependsOn.length > 0),
    ],
  };
}

function component(work: Work): object {
  const { kind, name, version, note, licence, copyright, cpe, purl, url, files } = work;
  return {
    "bom-ref": idOf(work),
    type: kind,
    name,
    version,
    description: note,
    licenses: licence && licenses(licence),
    copyright,
    cpe,
    purl,
    externalReferences: url && [{ type: "website", url }],
    evidence: files.length > 0 ? { occurrences: files.map((location) => ({ location })) } : undefined,
  };
}

/** `id` takes only a single licence from SPDX's list. */
function licenses(licence: string): object[] {
  return [/[ (]|^LicenseRef-/.test(licence) ? { expression: licence } : { license: { id: licence } }];
}
