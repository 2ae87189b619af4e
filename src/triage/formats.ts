/** What an input can be read as, each with its name for people. */
export const FORMAT_NAMES = {
  nessus_xml: "Nessus XML",
  nessus_csv: "Nessus CSV",
  openvas_xml: "OpenVAS XML",
  openvas_csv: "OpenVAS CSV",
  qualys_xml: "Qualys XML",
  qualys_csv: "Qualys CSV",
  trivy_json: "Trivy JSON",
  trivy_table: "a Trivy table",
  grype_json: "Grype JSON",
  grype_table: "a Grype table",
  sarif: "SARIF",
  json: "JSON",
  table: "a table",
  mail: "a mail",
  html: "HTML",
  text: "plain text",
};

export type Format = keyof typeof FORMAT_NAMES;
