import type { Reply } from "./reply.ts";

/** As much of a UTF-8 body as fits `maxBytes`, for formats whose beginning is of use without their end. */
export async function readStart(reply: Reply, maxBytes: number): Promise<{ text: string; isWhole: boolean }> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of reply.chunks(Number.POSITIVE_INFINITY)) {
    parts.push(chunk);
    size += chunk.length;
    if (size > maxBytes) break;
  }
  const bytes = Buffer.concat(parts, Math.min(size, maxBytes));
  return { text: new TextDecoder().decode(bytes), isWhole: size <= maxBytes };
}
