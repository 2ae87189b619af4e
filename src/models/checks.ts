import type { Check } from "../core/check.ts";
import { messageOf } from "../core/problem.ts";
import { counted, grouped } from "../core/text.ts";
import { type EndpointCatalogue, HOW_TO_CONNECT } from "./catalogue.ts";

/** Asks each server for its list of models. No model is called, so a check costs nothing. */
export async function modelChecks(catalogue: EndpointCatalogue): Promise<Check[]> {
  const { endpoints, faults } = await catalogue.refresh();
  const failed = faults.map(
    ({ provider, message }): Check => ({
      name: "Model server",
      status: "failed",
      detail: message,
      remedy: `Check that ${provider.upstream.url} is up, and that its key is set if it needs one.`,
    }),
  );
  if (endpoints.length === 0) {
    return failed.length > 0
      ? failed
      : [{ name: "Model", status: "off", detail: "No model is connected.", remedy: HOW_TO_CONNECT }];
  }
  try {
    const { info, provider } = await catalogue.find();
    if (faults.some((fault) => fault.provider === provider)) return failed;
    const context =
      info.context_tokens === null ? "context size unknown" : `${grouped(info.context_tokens)} tokens of context`;
    const others = endpoints.length > 1 ? `; ${counted(endpoints.length - 1, "other model")}` : "";
    const detail = `${info.id} at ${provider.upstream.url}, ${context}${others}`;
    const remedy = info.warnings.join(" ") || undefined;
    return [{ name: "Model", status: remedy ? "warning" : "ok", detail, remedy }, ...failed];
  } catch (error) {
    const remedy = "Set VIGIA_MODEL, or default in [models], to a name from: vigia models";
    return [{ name: "Model", status: "failed", detail: messageOf(error), remedy }, ...failed];
  }
}
