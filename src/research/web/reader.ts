import { withDeadline } from "../../core/deadline.ts";
import { MIB, MINUTE_MS, SECOND_MS } from "../../core/limits.ts";
import { Failure, notFound, refused, unavailable } from "../../core/problem.ts";
import { excerpt } from "../../core/text.ts";
import { hostOf } from "../../net/destination.ts";
import type { Pages } from "../../net/pages.ts";
import type { Reply } from "../../net/reply.ts";
import { statusFailure } from "../../net/retry.ts";
import type { RateCounter } from "../../store/rate-counter.ts";
import type { PageContent, PageJob } from "./extract/page-text.ts";
import { kindOf } from "./media-type.ts";
import { messages } from "./messages.ts";
import { followRedirects, MAX_REDIRECTS } from "./redirects.ts";
import { robotsGate } from "./robots-gate.ts";
import type { Page, PageFormat } from "./schema.ts";
import { admitUrl } from "./url-rules.ts";

export interface PageReader {
  read(address: string, format: PageFormat, signal: AbortSignal): Promise<Page>;
}

interface ReaderNeeds {
  pages: Pages;
  rates(): Promise<RateCounter>;
  extract(job: PageJob, signal: AbortSignal): Promise<PageContent>;
}

const MAX_PAGE_BYTES = 10 * MIB;
const PAGE_DEADLINE_MS = 15 * SECOND_MS;
const MAX_PATHS_PER_HOST = 40;
const PATH_WINDOW_MS = 10 * MINUTE_MS;

export function pageReader({ pages, rates, extract }: ReaderNeeds): PageReader {
  const checkRobots = robotsGate(pages);

  async function readNow(start: URL, format: PageFormat, signal: AbortSignal): Promise<Page> {
    const arrival = await followRedirects(start, async (url) => {
      await checkRobots(url, signal);
      await countPath(await rates(), url);
      return pages.get(url, signal);
    });
    if (!arrival) {
      throw unavailable(messages.too_many_redirects({ host: start.host, max: MAX_REDIRECTS }), {
        rule: "too_many_redirects",
      });
    }
    const { url, reply } = arrival;
    const content = await extract({ ...(await receive(url, reply)), format }, signal);
    const source = { name: url.host, status: "ok", fetched_at: new Date().toISOString() } as const;
    return { url: url.href, ...content, sources: [source] };
  }

  return {
    async read(address, format, signal) {
      const url = admitUrl(address);
      const message = messages.page_timed_out({ host: url.host, seconds: PAGE_DEADLINE_MS / SECOND_MS });
      return withDeadline({ ms: PAGE_DEADLINE_MS, signal, message }, (inTime) => readNow(url, format, inTime));
    },
  };
}

/** Across all users, because the site sees one client: asking it for many paths would be a scan. */
async function countPath(rates: RateCounter, url: URL): Promise<void> {
  const verdict = await rates.take({
    bucket: `paths:${hostOf(url)}`,
    member: url.pathname + url.search,
    limit: MAX_PATHS_PER_HOST,
    windowMs: PATH_WINDOW_MS,
  });
  if (verdict.allowed) return;
  const { retryAfterSeconds } = verdict;
  const limit = { max: MAX_PATHS_PER_HOST, minutes: PATH_WINDOW_MS / MINUTE_MS };
  const message = messages.host_path_limit({ host: url.host, ...limit, seconds: retryAfterSeconds });
  throw new Failure("rate_limited", message, { rule: "host_path_limit", retryAfterSeconds });
}

async function receive(url: URL, reply: Reply): Promise<Omit<PageJob, "format">> {
  if (!reply.ok) {
    const failure = statusFailure(url.host, reply);
    const isGone = reply.status === 404 || reply.status === 410;
    throw isGone ? notFound(messages.no_such_page({ host: url.host, status: reply.status })) : failure;
  }
  const contentType = reply.header("content-type") ?? "";
  const kind = kindOf(contentType);
  try {
    if (!kind) throw refused("content_type", messages.unread_content_type({ type: excerpt(contentType, 80) }));
    if (Number(reply.header("content-length")) > MAX_PAGE_BYTES) throw tooLarge();
    return { kind, contentType, bytes: await reply.bytes(MAX_PAGE_BYTES) };
  } catch (error) {
    reply.discard();
    throw error instanceof Failure && error.rule === "response_too_large" ? tooLarge() : error;
  }
}

function tooLarge(): Failure {
  return refused("page_too_large", messages.page_too_large({ max_bytes: MAX_PAGE_BYTES }));
}
