/** Reads from the mirrors what a right answer says. Each reader throws `Lacking` or a `Failure` where they cannot tell. */
import { advisoriesPart } from "../src/app/advisories.ts";
import type { App } from "../src/app/app.ts";
import { cvePart } from "../src/app/cve.ts";
import { guardsOf } from "../src/app/guards.ts";
import { kbPart } from "../src/app/kb.ts";
import type { Outcome } from "../src/core/outcome.ts";
import { Failure } from "../src/core/problem.ts";
import { hasAnswered } from "../src/core/source.ts";
import type { Tool } from "../src/core/tool.ts";
import { isKevOnly } from "../src/research/cve/kev-only.ts";
import type { Cve } from "../src/research/cve/schema.ts";
import { CveQuery } from "../src/research/cve/search/query.ts";
import { directCaller } from "../src/tools/direct-caller.ts";
import { invoke } from "../src/tools/invoke.ts";
import type { Fact, Topic } from "./score.ts";

/** `app` is offline, so that nothing but its mirrors answers. */
export type Facts = (app: App) => Promise<Fact[]>;

export class Lacking extends Error {}

export const cvss = (id: string): Facts =>
  ofCve(id, (cve) => {
    if (isKevOnly(cve)) throw new Lacking(`The mirror lacks NVD's record of ${id}.`);
    const scores = cve.scores.map(({ score }) => score.toFixed(1));
    return scores.length > 0 ? value("cvss", scores, cve) : { topic: "cvss", is: "unknown" };
  });

export const epss = (id: string): Facts => ofCve(id, (cve) => value("epss", [cve.epss?.score.toFixed(5)], cve));

export const published = (id: string): Facts =>
  ofCve(id, (cve) => value("published", [cve.published.slice(0, 10)], cve));

export const weakness = (id: string): Facts =>
  ofCve(id, (cve) =>
    value(
      "cwe",
      cve.cwes.map((cwe) => cwe.id),
      cve,
    ),
  );

export const kevAdded = (id: string): Facts => ofCve(id, (cve) => value("kev_added", [cve.kev?.date_added], cve));

export const kevDue = (id: string): Facts => ofCve(id, (cve) => value("kev_due", [cve.kev?.due_date], cve));

export const kevListing = (id: string): Facts =>
  ofCve(id, ({ kev, sources }) => {
    if (!hasAnswered(sources.find(({ name }) => name === "kev"))) throw new Lacking("The mirror lacks KEV.");
    return { matter: "listed", is: kev ? "yes" : "no" };
  });

/** `product` is as NVD names it. */
export const fix = (id: string, product: string): Facts =>
  ofCve(id, (cve) => {
    const fixes = cve.affected.filter((row) => row.product === product).map(({ fixed }) => fixed);
    return value("fix", fixes, cve);
  });

/** For an id that was never issued. */
export const noRecord =
  (id: string): Facts =>
  async (app) => {
    const isThere = await lookUp(app, id).then(Boolean, () => false);
    if (isThere) throw new Lacking(`${id} has been issued since the question was written.`);
    return [{ topic: "cvss", is: "unknown" }];
  };

export const nickname =
  (name: string): Facts =>
  async (app) => {
    const named = await (await app.use(cvePart)).cves.nickname(name);
    return [value("cve", named?.ids ?? [], named)];
  };

export const productVerdict =
  (product: string, version: string): Facts =>
  async (app) => {
    const list = await call(app, (await app.use(cvePart)).tools.search, { product, version });
    return verdict(list, `${product} ${version}`);
  };

/** For a product that does not exist. */
export const noProduct =
  (query: string): Facts =>
  async (app) => {
    const { outcome } = await call(app, (await app.use(cvePart)).tools.search, { query });
    if (outcome?.is !== "unknown") throw new Lacking(`The mirror has a verdict on ${query}.`);
    return [{ matter: "affected", is: "unknown" }];
  };

export const affectedBy =
  (id: string, product: string, version: string): Facts =>
  async (app) => {
    const { cves } = await app.use(cvePart);
    const entry = async (query: object) =>
      (await cves.searchAll(CveQuery.parse(query))).data.find((cve) => cve.id === id);
    const atVersion = await entry({ product, version });
    if (!(await entry({ product })) || atVersion?.verdict === "unknown") {
      throw new Lacking(`The mirror has no range of ${id} that decides ${product} ${version}.`);
    }
    return [{ matter: "affected", is: atVersion ? "yes" : "no" }];
  };

export const packageVerdict =
  (ecosystem: string, name: string, version: string): Facts =>
  async (app) => {
    const list = await call(app, (await app.use(advisoriesPart)).tools.lookup, { ecosystem, name, version });
    return verdict(list, `${name} ${version}`);
  };

/** The publisher's id of the document whose title has these words. */
export const documentId =
  (topic: "technique" | "cwe", title: string): Facts =>
  async (app) => {
    const source = topic === "cwe" ? "cwe" : "mitre-attack";
    const { data } = await call(app, (await app.use(kbPart)).tools.search, { query: title, source, limit: 10 });
    return [value(topic, [data.find((hit) => hit.title.includes(title))?.external_id], data)];
  };

function verdict(list: { outcome: Outcome | null; upgrade_to: string | null }, subject: string): Fact[] {
  if (list.outcome?.is === "not_affected") return [{ matter: "affected", is: "no" }];
  if (list.outcome?.is !== "affected") throw new Lacking(`The mirrors have no verdict on ${subject}.`);
  return [{ matter: "affected", is: "yes" }, value("upgrade", [list.upgrade_to], list)];
}

function value(topic: Topic, values: (string | null | undefined)[], record: unknown): Fact {
  const anyOf = [...new Set(values.flatMap((one) => one || []))];
  if (anyOf.length === 0) throw new Lacking(`The mirrors lack the value that it asks for (${topic}).`);
  return { topic, anyOf, record: JSON.stringify(record, null, 1) };
}

function ofCve(id: string, factOf: (cve: Cve) => Fact): Facts {
  return async (app) => [factOf(await lookUp(app, id))];
}

async function lookUp(app: App, id: string): Promise<Cve> {
  return call(app, (await app.use(cvePart)).tools.lookup, { id });
}

async function call<Input, Output>(app: App, tool: Tool<Input, Output>, input: object): Promise<Output> {
  try {
    return await invoke(tool, input, directCaller("evaluation", [tool], new AbortController().signal), guardsOf(app));
  } catch (error) {
    // Its own words would blame VIGIA_OFFLINE, which the operator did not set.
    const isAbsent = error instanceof Failure && error.rule === "offline";
    throw isAbsent ? new Lacking(`The mirrors lack ${Object.values(input).join(" ")}.`) : error;
  }
}
