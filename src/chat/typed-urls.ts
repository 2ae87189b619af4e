const WITH_SCHEME = /https?:\/\/[^\s<>"`“”«»，。（）]+/;
// Without a scheme it takes "www." or a path to make an address: "report.zip" is a file, and a bare domain may be an
// indicator that nobody wants visited. Nor does the tail of a defanged address count.
const WITHOUT_SCHEME = /(?<![^\s(<"'`])(?:www\.|(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}\/)[^\s<>"`“”«»，。（）]+/;
const ADDRESS = new RegExp(`${WITH_SCHEME.source}|${WITHOUT_SCHEME.source}`, "gi");

const SENTENCE_MARKS = ".,;:!?'’*_…";
const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };
const MAX_TRAILING_MARKS = 8;

/** The URLs in a message. A mark at the end may belong to the URL or to the sentence, so both readings are given. */
export function typedUrls(text: string): string[] {
  // The two halves of a Markdown link, and URLs in a list without spaces, are apart.
  const spaced = text.replace(/\]\(|[,;|](?=https?:\/\/)/gi, " ");
  return (spaced.match(ADDRESS) ?? [])
    .map((address) => (/^https?:\/\//i.test(address) ? address : `https://${address}`))
    .flatMap(withoutTrailingMarks);
}

function withoutTrailingMarks(url: string): string[] {
  const readings = [url];
  for (let rest = url; endsInMark(rest) && readings.length <= MAX_TRAILING_MARKS; ) {
    rest = rest.slice(0, -1);
    readings.push(rest);
  }
  return readings;
}

function endsInMark(url: string): boolean {
  const last = url.slice(-1);
  const opener = OPENERS[last];
  return opener ? url.split(last).length > url.split(opener).length : SENTENCE_MARKS.includes(last);
}
