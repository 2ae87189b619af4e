const MAX_REMEMBERED = 20_000;

/** For reading versions: a product's records repeat the same few thousands of times. */
export function remembering<Value>(read: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    if (known.has(text)) return known.get(text) as Value;
    if (known.size >= MAX_REMEMBERED) known.clear();
    const value = read(text);
    known.set(text, value);
    return value;
  };
}
