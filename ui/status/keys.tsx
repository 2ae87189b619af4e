import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { KeyList, NewKey } from "../../src/server/schema.ts";
import { refresh, useGet } from "../api/cache.ts";
import { json, path } from "../api/http.ts";
import { day } from "../i18n/format.ts";
import { Button } from "../kit/buttons.tsx";
import { Command, Section } from "../kit/layout.tsx";
import { Ask } from "../kit/modal.tsx";
import { Notice } from "../kit/notice.tsx";
import { Loaded } from "../kit/states.tsx";
import { Table } from "../kit/table.tsx";
import { common } from "../kit/text.ts";
import { text } from "./text.ts";

const KEYS_PATH = "/v1/keys";

export function Keys(): ReactNode {
  const keys = useGet<KeyList>(KEYS_PATH);
  const [isNaming, setNaming] = useState(false);
  const [created, setCreated] = useState<NewKey>();
  async function create(fields: FormData): Promise<void> {
    setCreated(await json<NewKey>(KEYS_PATH, { body: { name: fields.get("name") } }));
    void refresh(KEYS_PATH);
  }
  const add = (
    <Button icon={Plus} onClick={() => setNaming(true)}>
      {text.newKey}
    </Button>
  );
  return (
    <Section title={text.keys} action={add}>
      {created && (
        <Notice tone="info" title={text.shownOnce}>
          <Command>{created.key}</Command>
        </Notice>
      )}
      <Loaded query={keys}>
        {({ data }) => (data.length === 0 ? <p className="muted">{text.keysLead}</p> : <KeyTable keys={data} />)}
      </Loaded>
      {isNaming && (
        <Ask
          title={text.newKey}
          confirm={text.create}
          look="primary"
          onConfirm={create}
          onClose={() => setNaming(false)}
        >
          <label className="field">
            <span>{text.keyName}</span>
            <input name="name" required autoComplete="off" />
          </label>
        </Ask>
      )}
    </Section>
  );
}

function KeyTable({ keys }: { keys: KeyList["data"] }): ReactNode {
  const [doomed, setDoomed] = useState<KeyList["data"][number]>();
  return (
    <>
      <Table
        label={text.keys}
        folds
        rows={keys}
        columns={[
          { header: common.name, look: "main", cell: ({ name }) => name },
          { header: text.key, look: "tight", cell: ({ hint }) => <code>…{hint}</code> },
          { header: text.created, look: "tight", cell: ({ created_at }) => day(created_at) },
          {
            header: text.access,
            look: "tight",
            cell: (key) =>
              key.revoked_at ? (
                <span className="muted">{text.revoked}</span>
              ) : (
                <Button onClick={() => setDoomed(key)}>{text.revoke}</Button>
              ),
          },
        ]}
      />
      {doomed && (
        <Ask
          title={text.revokeTitle(doomed.name)}
          confirm={text.revoke}
          look="danger"
          onConfirm={() => revoke(doomed.id)}
          onClose={() => setDoomed(undefined)}
        >
          <p className="muted">{text.revokeBody}</p>
        </Ask>
      )}
    </>
  );
}

async function revoke(id: string): Promise<void> {
  await json(path`/v1/keys/${id}`, { method: "DELETE" });
  await refresh(KEYS_PATH);
}
