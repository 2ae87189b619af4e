import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import type { KbResults } from "../../src/research/kb/schema.ts";
import { useGet } from "../api/cache.ts";
import { queryString } from "../api/http.ts";
import { AddressForm, Choice, Field, SearchField, useAddressFields } from "../kit/form.tsx";
import { Examples, Page, Section } from "../kit/layout.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { common } from "../kit/text.ts";
import { KbHits } from "./hits.tsx";
import { domainNames, text } from "./text.ts";

const MAX_HITS = 10;
const EXAMPLES = ["prevent SSRF", "T1059.001", "ransomware playbook", "password storage"].map((q) => ({
  label: q,
  href: `/kb${queryString({ q })}`,
}));

export default function KbSearchPage(): ReactNode {
  const { q, domain, source, tool } = useAddressFields();
  return (
    <Page title={text.title} lead={text.lead}>
      <AddressForm label={text.searchLabel}>
        <SearchField name="q" label={text.searchLabel} placeholder={text.placeholder} required />
        <div className="fields">
          <Choice name="domain" label={text.domain} options={[["", common.any], ...Object.entries(domainNames)]} />
          <Field name="source" label={text.source} placeholder="owasp-wstg" />
          <Field name="tool" label={text.tool} placeholder="nmap" />
        </div>
      </AddressForm>
      {q ? (
        <Found address={`/v1/kb/search${queryString({ q, domain, source, tool, limit: MAX_HITS })}`} />
      ) : (
        <Empty icon={BookOpen} title={text.start}>
          <Examples examples={EXAMPLES} />
        </Empty>
      )}
    </Page>
  );
}

function Found({ address }: { address: string }): ReactNode {
  const search = useGet<KbResults>(address);
  return (
    <Section title={text.results}>
      <Loaded query={search}>{(result) => <KbHits result={result} />}</Loaded>
    </Section>
  );
}
