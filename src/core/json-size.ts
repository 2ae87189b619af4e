const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, OPEN_OBJECT] = Array.from('"\\,[{', (mark) => mark.charCodeAt(0));

/**
 * Whether JSON has more than about `max` values, without parsing it. `JSON.parse` cannot be interrupted, and takes
 * twenty bytes of memory for each character of "[{},{},…]".
 */
export function hasMoreValuesThan(json: string, max: number): boolean {
  if (json.length <= max) return false;
  let values = 0;
  let isInString = false;
  for (let at = 0; at < json.length && values <= max; at++) {
    const code = json.charCodeAt(at);
    if (code === BACKSLASH) at++;
    else if (code === QUOTE) isInString = !isInString;
    else if (!isInString && (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT)) values++;
  }
  return values > max;
}
