import type { Check } from "../core/check.ts";
import { type Message, messageIn } from "../core/message.ts";
import { hasAnswered, type Source } from "../core/source.ts";
import { messages } from "./obstacle-messages.ts";

/** Why a tool cannot work on this installation, with what the operator can do. Undefined if it can. */
export type Obstacle = Message | undefined;

/** A tool that cannot work is still offered, so that a model can say why. The reason leads, as clients cut descriptions. */
export function describedWith<Spec extends { description?: string }>(spec: Spec, cause: Obstacle): Spec {
  return cause ? { ...spec, description: `${messages.cannot_work({ cause }).text} ${spec.description}` } : spec;
}

/** From the doctor's checks of a part, when none of them leaves a way to work. */
export function obstacleInChecks(checks: readonly Check[]): Obstacle {
  const [first] = checks;
  if (!first || checks.some(({ status }) => status === "ok" || status === "warning")) return undefined;
  return messages.check_failed({ cause: messageIn(first, "detail"), remedy: messageIn(first, "remedy") });
}

/** Where no live source can be asked. EPSS alone holds no record. */
export function obstacleInMirror(mirror: "cve" | "osv", sources: readonly Source[]): Obstacle {
  const hasRecords = sources.some((source) => source.name !== "epss" && hasAnswered(source));
  return hasRecords ? undefined : messages.offline_and_empty({ mirror });
}
