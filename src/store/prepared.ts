import type { Compilable } from "kysely";
import type { UserDb } from "./user-db.ts";

/**
 * A query that is built once, for those that stand between a request and its first token: building one takes several
 * times as long as running it. `build` may use its arguments only as bound values.
 */
export function prepared<Values extends string[], Row>(
  db: Pick<UserDb, "executeQuery">,
  build: (...values: Values) => Compilable<Row>,
): (...values: Values) => Promise<Row[]> {
  const marks = Array.from({ length: build.length }, () => crypto.randomUUID() as string);
  const query = build(...(marks as Values)).compile();
  const places = query.parameters.map((parameter) => marks.indexOf(parameter as string));
  return async (...values) => {
    const parameters = places.map((place, index) => (place < 0 ? query.parameters[index] : values[place]));
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}
