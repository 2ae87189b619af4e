import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Logger } from "pino";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Problem } from "../core/problem.ts";
import type { Source } from "../core/source.ts";

/** One request, as far as logs and metrics may know it: no path, query, header or body, which hold users' content. */
export interface Exchange {
  id: string;
  method: string;
  /** The route's pattern, such as "/v1/cve/:id". */
  route: string;
  started: number;
  userId?: string;
  problem?: Problem;
}

export interface Monitor {
  begin(request: IncomingMessage, route: string): Exchange;
  end(exchange: Exchange, status: number): void;
  /** An error is logged once, but always for the request that it failed. */
  bug(error: unknown, exchange?: Exchange): void;
  /** In Prometheus's text format. */
  metrics(): Promise<Response>;
}

const LATENCY_BUCKETS_SECONDS = [0.001, 0.01, 0.1, 0.5, 2, 10, 60];
const PROXY_REQUEST_ID = /^[\w-]{8,64}$/;

export function createMonitor(log: Logger, sources: () => Promise<Source[]>): Monitor {
  const registry = new Registry();
  const registers = [registry];
  let isCollecting = false;
  const logged = new WeakSet<object>();
  const duration = new Histogram({
    name: "vigia_http_request_duration_seconds",
    help: "From a request's arrival to the end of its reply",
    labelNames: ["method", "route", "status"],
    buckets: LATENCY_BUCKETS_SECONDS,
    registers,
  });
  const problems = new Counter({
    name: "vigia_problems_total",
    help: "Error replies",
    labelNames: ["code", "rule"],
    registers,
  });
  const fetched = new Gauge({
    name: "vigia_source_fetched_timestamp_seconds",
    help: "When each mirrored source was last loaded; 0 if never",
    labelNames: ["source"],
    registers,
  });

  return {
    begin({ method = "", headers }, route) {
      const given = headers["x-request-id"];
      const id = typeof given === "string" && PROXY_REQUEST_ID.test(given) ? given : randomUUID();
      return { id, method, route, started: performance.now() };
    },

    end({ id, method, route, started, userId, problem }, status) {
      const ms = performance.now() - started;
      duration.observe({ method, route, status }, ms / 1000);
      if (problem) problems.inc({ code: problem.code, rule: problem.rule ?? "" });
      log.info(
        {
          request_id: id,
          method,
          route,
          status,
          ms: Math.round(ms),
          user_id: userId,
          code: problem?.code,
          rule: problem?.rule,
        },
        "request",
      );
    },

    bug(error, exchange) {
      if (error instanceof Error) {
        if (logged.has(error) && !exchange) return;
        logged.add(error);
      }
      log.error(
        {
          request_id: exchange?.id,
          route: exchange?.route,
          error: error instanceof Error ? error.name : typeof error,
          stack: error instanceof Error ? framesOf(error) : undefined,
        },
        "bug",
      );
    },

    async metrics() {
      // Process metrics keep timers of their own, which a server that nobody scrapes can do without.
      if (!isCollecting) collectDefaultMetrics({ register: registry });
      isCollecting = true;
      for (const { name, fetched_at } of await sources())
        fetched.set({ source: name }, Date.parse(fetched_at ?? "") / 1000 || 0);
      return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
    },
  };
}

/** The message may quote what a user sent, a pasted stack included. They are shown it; the log gets only the place. */
function framesOf({ stack = "", message }: Error): string[] {
  return stack
    .replace(message, "")
    .split("\n")
    .filter((line) => /^ {4}at /.test(line));
}
