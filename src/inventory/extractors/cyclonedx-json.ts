import * as z from "zod";
import { readJson } from "../../core/data-file.ts";
import { entryOfComponent, placeInJson } from "./component.ts";
import type { Entry, Extractor } from "./extractor.ts";

const Component = z.object({
  name: z.string().nullish(),
  version: z.string().nullish(),
  purl: z.string().nullish(),
  properties: z
    .array(z.object({ name: z.string(), value: z.string().optional() }))
    .optional()
    .catch(undefined),
  get components() {
    return z.array(Component).nullish();
  },
});

const Bom = z.object({
  bomFormat: z.literal("CycloneDX"),
  metadata: z.object({ component: Component.nullish() }).nullish(),
  components: z.array(Component).nullish(),
});

export const cyclonedxJson: Extractor = {
  format: "CycloneDX JSON",
  fileName: /(^|[._-])(s?bom|cdx|cyclonedx)\.json$/i,
  content: /"bomFormat"\s*:/,

  extract(text) {
    const { metadata, components } = readJson(text, Bom);
    // The component in the metadata is the product itself, but what it holds are dependencies.
    return [...flattened(metadata?.component?.components), ...flattened(components)];
  },
};

function flattened(components: z.infer<typeof Component>[] | null | undefined): Entry[] {
  return (components ?? []).flatMap((component) => [
    entryOfComponent(component, placeInJson(component)),
    ...flattened(component.components),
  ]);
}
