/** One release of a Maven library may be built several times, as Guava's is for "-jre" and for "-android". */
const FLAVOUR = /[.-](android|jre\d*|jdk\d+|java\d+|groovy-\d\.\d)(?=-preview$|$)/;

/** Guava publishes each release in both. Of other libraries' flavours, a later release may have dropped any. */
const ALWAYS_BOTH = ["jre", "android"];

export function flavourOf(version: string): string | undefined {
  return FLAVOUR.exec(version)?.[1];
}

/** The same release as `version` in the flavour of `model`, where that is sure to exist, and otherwise `version`. */
export function inFlavourOf(model: string, version: string): string {
  const [wanted = "", given = ""] = [model, version].map(flavourOf);
  const isTwin = ALWAYS_BOTH.includes(wanted) && ALWAYS_BOTH.includes(given);
  return isTwin ? version.replace(FLAVOUR, (suffix) => suffix.replace(given, wanted)) : version;
}

export function withoutFlavour(version: string): string {
  return version.replace(FLAVOUR, "");
}
