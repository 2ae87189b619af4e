import { type Message, verbatim } from "../../../core/message.ts";
import type { Collection } from "../collection.ts";
import { idKey, sourceOfId } from "../ids.ts";

interface Named {
  collection: Collection;
  document: number;
  /** Stored with the id, as text. */
  note?: Message;
}

/** "MASTG TEST 0204" is three. */
const MAX_ID_WORDS = 3;

/** The documents whose id is in the query, in its order, and the ids in it that no loaded document has. */
export function namedIn(query: string, collections: readonly Collection[]): { named: Named[]; unknownIds: string[] } {
  const words = query.split(/[\s,;()[\]]+|\/(?!\d)/).filter(Boolean);
  const named: Named[] = [];
  const unknownIds: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const spans = Array.from({ length: MAX_ID_WORDS }, (_, shorter) =>
      words.slice(at, at + MAX_ID_WORDS - shorter).join(" "),
    );
    const found = spans.map((span) => withId(span, collections)).find((documents) => documents.length > 0);
    const shaped = spans.findLast((span) => sourceOfId(idKey(span)));
    if (found) named.push(...found);
    else if (shaped) unknownIds.push(shaped);
  }
  return { named, unknownIds };
}

/** By vigia's own id or by the publisher's, which two documents may share. */
export function withId(id: string, collections: readonly Collection[]): Named[] {
  const key = idKey(id);
  return collections.flatMap((collection) => {
    const document = id.includes(":") ? collection.numberOf(id) : undefined;
    return document === undefined
      ? collection
          .withId(key)
          .map(({ document, note }) => ({ collection, document, note: note ? verbatim(note) : undefined }))
      : { collection, document };
  });
}
