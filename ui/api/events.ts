/** Reads server-sent events whose data is one line of JSON. Each batch holds those that arrived together. */
export async function* eventBatches<Event>(response: Response): AsyncGenerator<Event[]> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  if (reader === undefined) return;
  let unfinished = "";
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = (unfinished + read.value).split("\n");
      unfinished = lines.pop() ?? "";
      const data = lines.filter((line) => line.startsWith("data:"));
      if (data.length > 0) yield data.map((line) => JSON.parse(line.slice("data:".length)));
    }
  } finally {
    // Rejects when the stream has already failed, which the read above has reported.
    reader.cancel().catch(() => {});
  }
}
