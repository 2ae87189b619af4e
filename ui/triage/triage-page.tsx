import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Triage } from "../../src/triage/schema.ts";
import { json, RequestFailure } from "../api/http.ts";
import { bytes, visible } from "../i18n/format.ts";
import { Button } from "../kit/buttons.tsx";
import { DropZone } from "../kit/file-drop.tsx";
import { Page, Section } from "../kit/layout.tsx";
import { Loaded } from "../kit/states.tsx";
import { TriageReport } from "./report.tsx";
import { text } from "./text.ts";

/** The server's limit, checked here so that a stray disk image stays out of the tab's memory. */
const MAX_FILE_BYTES = 100e6;

interface Asked {
  inputs: (string | File)[];
  at: number;
}

/** Outlives the page, so that coming back from a CVE's record finds the list. It is never put in the address or stored. */
let lastAsked: Asked = { inputs: [], at: 0 };

export default function TriagePage(): ReactNode {
  const [asked, setAsked] = useState(lastAsked);
  const [pasted] = asked.inputs;

  function ask(inputs: Asked["inputs"]): void {
    lastAsked = { inputs, at: Date.now() };
    setAsked(lastAsked);
  }

  return (
    <Page title={text.title} lead={text.lead}>
      <div className="two-ways">
        <form
          className="card stack paste-box"
          onSubmit={(event) => {
            event.preventDefault();
            ask([String(new FormData(event.currentTarget).get("text"))]);
          }}
        >
          <label className="field">
            <span>{text.paste}</span>
            <textarea
              name="text"
              required
              spellCheck={false}
              placeholder={text.example}
              defaultValue={typeof pasted === "string" ? pasted : ""}
            />
          </label>
          <div className="row">
            <Button type="submit" look="primary">
              {text.rank}
            </Button>
          </div>
        </form>
        <DropZone label={text.drop} hint={text.dropHint} onFiles={ask} />
      </div>
      {asked.inputs.map((input, index) => (
        <Ranking key={`${asked.at}/${index}`} id={`${asked.at}/${index}`} input={input} />
      ))}
    </Page>
  );
}

function Ranking({ id, input }: { id: string; input: string | File }): ReactNode {
  const triage = useQuery({
    queryKey: ["/v1/triage", id],
    queryFn: async ({ signal }) => json<Triage>("/v1/triage", { body: { text: await textOf(input) }, signal }),
    staleTime: Infinity,
  });
  return (
    <Section title={typeof input === "string" ? text.pasted : visible(input.name)}>
      <Loaded query={triage}>{(result) => <TriageReport result={result} />}</Loaded>
    </Section>
  );
}

async function textOf(input: string | File): Promise<string> {
  if (typeof input === "string") return input;
  if (input.size <= MAX_FILE_BYTES) return legacyHookDecode(new Uint8Array(await input.arrayBuffer()));
  throw new RequestFailure({ code: "invalid_input", rule: "too_large", message: text.tooLarge(bytes(MAX_FILE_BYTES)) });
}
