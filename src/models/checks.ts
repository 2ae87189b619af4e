import { type Check, check } from "../core/check.ts";
import { joined, messagesIn } from "../core/message.ts";
import { explanationOf } from "../core/problem.ts";
import type { EndpointCatalogue } from "./catalogue.ts";
import { checkMessages, messages } from "./messages.ts";

/** Asks each server for its list of models. No model is called, so a check costs nothing. */
export async function modelChecks(catalogue: EndpointCatalogue): Promise<Check[]> {
  const name = checkMessages.model();
  const { endpoints, faults } = await catalogue.refresh();
  const failed = faults.map(({ provider, message }) =>
    check(checkMessages.server(), "failed", message, checkMessages.check_server({ url: provider.upstream.url })),
  );
  if (endpoints.length === 0) {
    return failed.length > 0 ? failed : [check(name, "off", checkMessages.none_connected(), messages.how_to_connect())];
  }
  try {
    const { info, provider } = await catalogue.find();
    if (faults.some((fault) => fault.provider === provider)) return failed;
    const detail = checkMessages.connected({
      model: info.id,
      url: provider.upstream.url,
      tokens: info.context_tokens,
      others: endpoints.length - 1,
    });
    const warnings = messagesIn(info, "warnings");
    if (warnings.length === 0) return [check(name, "ok", detail), ...failed];
    return [check(name, "warning", detail, joined(...warnings)), ...failed];
  } catch (error) {
    return [check(name, "failed", explanationOf(error), checkMessages.set_default()), ...failed];
  }
}
