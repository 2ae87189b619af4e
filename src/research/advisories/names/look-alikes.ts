import type { Catalogue } from "./reading.ts";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
/** Short names lie so close together that most are one letter from another. */
const MIN_SLIP_CHARS = 5;
const MAX_SLIP_CHARS = 80;

/** What Python code imports, where the package that installs it is called something else. */
const PYTHON_IMPORTS = new Map(
  Object.entries({
    cv2: "opencv-python",
    crypto: "pycryptodome",
    git: "gitpython",
    jose: "python-jose",
    jwt: "pyjwt",
    openssl: "pyopenssl",
    pil: "pillow",
    pytorch: "torch",
    sklearn: "scikit-learn",
    yaml: "pyyaml",
  }),
);

/** The names with advisories that `name` may have been meant for, those with the most advisories first. */
export function lookAlikesOf(name: string, catalogue: Catalogue, isMalformed: boolean): string[] {
  if (!catalogue.search) return [];
  const variants = [
    ...otherSpellings(name, catalogue),
    ...slipsOf(name),
    ...(isMalformed ? repairsOf(name, catalogue) : []),
  ];
  const counts = new Map<string, number>();
  for (const variant of new Set(variants)) {
    const listings = catalogue.listings(variant);
    if (listings[0]) counts.set(listings[0].name, listings.length);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([other]) => other);
}

function otherSpellings(name: string, { ecosystem }: Catalogue): string[] {
  const separated = ["-", "_", ""].map((separator) => name.replace(/[-_]/g, separator));
  if (ecosystem.name === "PyPI") return [...separated, PYTHON_IMPORTS.get(name.toLowerCase()) ?? name];
  return ecosystem.name === "npm" ? [...separated, name.toLowerCase().replace(/\.?js$/, "")] : separated;
}

/** Two letters swapped, or one missing, added or mistyped. Trying each costs less than reading npm's names. */
function slipsOf(name: string): string[] {
  if (name.length < MIN_SLIP_CHARS || name.length > MAX_SLIP_CHARS) return [];
  return [...name, ""].flatMap((letter, at) => {
    const [before, after] = [name.slice(0, at), name.slice(at + 1)];
    const missing = at === 0 ? [] : LETTERS.map((other) => before + other + letter + after);
    // A digit or a first letter that differs makes another package, as jinja2 or preact is.
    if (!/[a-z]/i.test(letter)) return missing;
    const swapped = before + after.slice(0, 1) + letter + after.slice(1);
    return at === 0
      ? [swapped]
      : [swapped, before + after, ...missing, ...LETTERS.map((other) => before + other + after)];
  });
}

/** For "lodash/fp", "babel/core", "lodash-4.17.20.tgz" and "gin-gonic/gin". */
function repairsOf(name: string, { ecosystem, search }: Catalogue): string[] {
  const parts = name.split("/");
  const ending = ecosystem.name === "Go" ? (search?.endingIn(parts.at(-1) ?? "") ?? []) : [];
  return [
    `@${name}`,
    parts.slice(0, name.startsWith("@") ? 2 : 1).join("/"),
    name.replace(/[-_]\d+\..*/, ""),
    ...ending.filter((path) => path.endsWith(`/${name.toLowerCase()}`)),
  ];
}
