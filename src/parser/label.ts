const MAX_LABEL_CHARS = 1000;

/** Outside text, made fit for a short field. The cut is in the middle, so that a name keeps its extension. */
export function label(text: string, maxChars = MAX_LABEL_CHARS): string {
  const half = Math.floor((maxChars - 1) / 2);
  return storable(text.length <= maxChars ? text : `${text.slice(0, half)}…${text.slice(-half)}`);
}

/** Without NULs and halves of surrogate pairs, which databases refuse or cut at. The length stays the same. */
export function storable(text: string): string {
  return text.replace(/[\0\ud800-\udfff]/gu, "\ufffd");
}

/** 1234567 as "1,234,567". `toLocaleString` would load ICU's data, which costs more than parsing a small file. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
