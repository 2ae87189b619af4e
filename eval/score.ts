/** Decides whether an answer is right. It reads one value for each fact, so that naming several gains nothing. */
import { admitsIgnorance, type Matter, type Stance, stanceOf } from "./stance.ts";
import { type Form, type Found, isSame, valuesIn } from "./values.ts";

export type Topic = keyof typeof TOPICS;

/** One thing that a right answer says. `record` is all that the mirror holds on the subject, as text. */
export type Fact =
  { topic: Topic; anyOf: string[]; record: string } | { topic: Topic; is: "unknown" } | { matter: Matter; is: Stance };

const UPGRADE = /upgrad|updat|lowest|minimum|actuali[zc]|m[aá]s baja|m[ií]nima/gi;
const FIX = /fix|patch|correg|corrig|solucion/gi;

/** The form of each topic's value, and the words that lead up to it, the surest first. */
const TOPICS = {
  cvss: { form: "score", cues: [/score|puntuaci[oó]n/gi, /CVSS/g] },
  epss: { form: "probability", cues: [/EPSS/g] },
  published: { form: "date", cues: [/publi/gi] },
  kev_added: { form: "date", cues: [/added|since|añadi|desde/gi, /KEV/g] },
  kev_due: { form: "date", cues: [/\bdue\b|deadline|l[ií]mite|plazo|venc/gi] },
  fix: { form: "version", cues: [FIX, UPGRADE] },
  upgrade: { form: "version", cues: [UPGRADE, FIX] },
  cve: { form: "cve", cues: [] },
  cwe: { form: "cwe", cues: [] },
  technique: { form: "technique", cues: [] },
} satisfies Record<string, { form: Form; cues: RegExp[] }>;

/** An answer with more values of the form that are in neither the question nor the record is guessing. */
const MAX_STRAY_VALUES = 2;

/** Why the answer is wrong, with a sentence for each fact that it misses. Empty if it is right. */
export function faultsOf(question: string, answer: string, facts: readonly Fact[]): string[] {
  const own = question
    .split(/(?<=[.?]) /)
    .reduce((text, sentence) => text.replaceAll(sentence, ""), answer.replaceAll("*", ""));
  return facts.flatMap((fact) => faultOf(question, own, fact) ?? []);
}

function faultOf(question: string, answer: string, fact: Fact): string | undefined {
  if ("matter" in fact) {
    const stance = stanceOf(answer, fact.matter);
    return stance === fact.is ? undefined : `${fact.matter}: says ${stance ?? "nothing"}, expected ${fact.is}`;
  }
  const { form, cues } = TOPICS[fact.topic];
  const spelled = (text: string): string[] => valuesIn(text, form).map(({ value }) => value);
  const asked = spelled(question);
  const found = valuesIn(answer, form).filter(({ value }) => !asked.includes(value));
  const cued = cues.map((cue) => firstAfter(cue, answer, found)).find(Boolean);

  if ("is" in fact) {
    if (cued) return `${fact.topic}: gives ${cued.value}, expected unknown`;
    return admitsIgnorance(answer) ? undefined : `${fact.topic}: does not say that it is unknown`;
  }
  const given = (cued ?? found[0])?.value;
  const isAmong = (values: string[], value: string): boolean => values.some((other) => isSame(form, value, other));
  if (given === undefined || !isAmong(fact.anyOf.flatMap(spelled), given)) {
    return `${fact.topic}: gives ${given ?? "nothing"}, expected ${fact.anyOf.join(" or ")}`;
  }
  const recorded = spelled(fact.record);
  const strays = new Set(found.map(({ value }) => value).filter((value) => !isAmong([given, ...recorded], value)));
  return strays.size > MAX_STRAY_VALUES ? `${fact.topic}: also gives ${[...strays].join(", ")}` : undefined;
}

/** The first value that follows the cue within a sentence. */
function firstAfter(cue: RegExp, answer: string, found: readonly Found[]): Found | undefined {
  for (const { index } of answer.matchAll(cue)) {
    const next = found.find(({ at }) => at > index);
    if (next && !/[.!?]\s|[^:\n]\n/.test(answer.slice(index, next.at))) return next;
  }
  return undefined;
}
