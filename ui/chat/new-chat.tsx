import { ArrowUpRight, Plug } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useLocation } from "wouter";
import { queryString } from "../api/http.ts";
import { recordAddress } from "../cve/address.ts";
import { Button } from "../kit/buttons.tsx";
import { AddressForm, SearchField } from "../kit/form.tsx";
import { Command, useTitle } from "../kit/layout.tsx";
import { Notes } from "../kit/notice.tsx";
import { Loaded } from "../kit/states.tsx";
import { FirstRun } from "../status/first-run.tsx";
import { Composer, type ComposerHandle } from "./composer.tsx";
import { createConversation, type Outgoing, sendMessage } from "./conversations.ts";
import { text } from "./text.ts";
import { useModels, useOptions } from "./use-options.ts";

export function NewChat(): ReactNode {
  useTitle(text.newChat);
  const models = useModels();
  return (
    <div className="page">
      <div className="welcome">
        {models.data?.data.length ? <FirstMessage /> : <Loaded query={models}>{() => <WithoutModel />}</Loaded>}
        <FirstRun />
      </div>
    </div>
  );
}

function FirstMessage(): ReactNode {
  const [, navigate] = useLocation();
  const [options, setOptions] = useOptions();
  const model = useModels().data?.data.find(({ id }) => id === options.model);
  const composer = useRef<ComposerHandle>(null);
  // Kept, so that sending again after a failure does not make a second conversation.
  const created = useRef<string>(null);

  async function send(message: Outgoing): Promise<void> {
    created.current ??= await createConversation();
    await sendMessage(created.current, message);
    navigate(`/c/${created.current}`);
  }

  return (
    <>
      <div>
        <h1>{text.welcome}</h1>
        <p className="muted">{text.welcomeLead}</p>
      </div>
      <Composer ref={composer} draftKey="new" options={options} onOptions={setOptions} onSend={send} />
      <Notes tone="warning" notes={model?.warnings ?? []} />
      <ul className="suggestions">
        {text.suggestions.map((suggestion) => (
          <li key={suggestion}>
            <button type="button" onClick={() => composer.current?.fill(suggestion)}>
              {suggestion}
              <ArrowUpRight />
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

function WithoutModel(): ReactNode {
  const models = useModels();
  return (
    <>
      <div>
        <h1>{text.lookupWelcome}</h1>
        <p className="muted">{text.lookupLead}</p>
      </div>
      <AddressForm label={text.lookupWelcome} destination={({ q }) => recordAddress(q) ?? `/cve${queryString({ q })}`}>
        <SearchField name="q" label={text.lookupWelcome} placeholder={text.lookupPlaceholder} />
      </AddressForm>
      <section className="card stack">
        <div className="row">
          <Plug />
          <h2 className="grow">{text.noModel}</h2>
          <Button disabled={models.isFetching} onClick={() => models.refetch()}>
            {text.lookAgain}
          </Button>
        </div>
        <p className="muted">{text.noModelLocal}</p>
        <Command>VIGIA_MODEL_URL=http://HOST:PORT/v1 VIGIA_MODEL=NAME vigia serve</Command>
      </section>
    </>
  );
}
