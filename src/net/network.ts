import type { Message } from "../core/message.ts";
import { invalidInput } from "../core/problem.ts";
import { messages } from "./messages.ts";
import { connections, offlineUpstream, type Upstream, upstream } from "./upstream.ts";

/** Hands out upstream clients, and is the one place that applies VIGIA_OFFLINE to them. */
export interface Network {
  /** For an address that the operator set, which works offline too. `setting` names it in an error. */
  configured(address: string, setting: string | Message): Upstream;
  /** For an outside service: at the operator's address if there is one, else at the built-in one unless offline. */
  service(builtIn: string, override: string | undefined, setting: string): Upstream;
}

interface NetworkSettings {
  offline: boolean;
  variable(name: string): string | undefined;
}

export function createNetwork(settings: NetworkSettings): Network {
  const either = (name: string): string => settings.variable(name.toLowerCase()) ?? settings.variable(name) ?? "";
  const pool = connections({
    httpProxy: either("HTTP_PROXY"),
    httpsProxy: either("HTTPS_PROXY"),
    noProxy: either("NO_PROXY"),
  });

  function configured(address: string, setting: string | Message): Upstream {
    const protocol = URL.parse(address)?.protocol;
    if (protocol !== "http:" && protocol !== "https:") {
      throw invalidInput(messages.invalid_url({ setting }));
    }
    return upstream(address, pool);
  }

  return {
    configured,
    service(builtIn, override, setting) {
      if (override !== undefined) return configured(override, setting);
      return settings.offline ? offlineUpstream(builtIn) : upstream(builtIn, pool);
    },
  };
}
