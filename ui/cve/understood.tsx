import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Understood } from "../../src/research/cve/search/schema.ts";
import { queryString } from "../api/http.ts";
import type { Fields } from "../kit/form.tsx";
import { text } from "./text.ts";

interface ReadingProps {
  understood: Understood | null | undefined;
  /** The search as the page's address has it. Evidence in a conversation has none. */
  fields: Fields | undefined;
}

/** How the question was read, and the way to have it read the other way. */
export function Reading({ understood, fields = {} }: ReadingProps): ReactNode {
  const { q, literal } = fields;
  const searchWith = (changed: Fields): string => `/cve${queryString({ ...fields, ...changed })}`;
  if (q && (literal === "true" || literal === "1")) {
    return (
      <p className="reading">
        <span>{text.readAsWords}</span>
        <Link href={searchWith({ literal: undefined })}>{text.readAsQuestion}</Link>
      </p>
    );
  }
  if (!understood) return null;
  return (
    <p className="reading">
      <Meaning understood={understood} />
      {q && <Link href={searchWith({ literal: "true" })}>{text.searchAsWords}</Link>}
    </p>
  );
}

function Meaning({ understood }: { understood: Understood }): ReactNode {
  if ("nickname" in understood) {
    return (
      <span>
        {text.readAsNickname} <b>{understood.nickname}</b>.
      </span>
    );
  }
  return (
    <span>
      {text.readAsProduct} <b>{understood.product}</b>
      {understood.version === null ? (
        text.atAnyVersion
      ) : (
        <>
          {text.atVersion} <b>{understood.version}</b>
        </>
      )}
      .
    </span>
  );
}
