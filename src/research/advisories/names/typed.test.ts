import { expect, it } from "vitest";
import { affects, loadOsv, osvRecord } from "../../../../test/fakes/osv.ts";
import { testApp } from "../../../../test/support/app.ts";
import { advisoriesPart } from "../../../app/advisories.ts";
import { createAdvisories } from "../advisories.ts";

it("never sends a distribution's package to a language's registry", async () => {
  const app = await testApp();
  await loadOsv(app, {
    npm: [osvRecord("X-1", affects("npm", "demo", "0 <2.0.0"))],
    Debian: [osvRecord("X-2", affects("Debian:12", "curl", "0 <8.0-1"))],
  });
  const { database, exploitation } = await app.use(advisoriesPart);
  const question = { ecosystem: "Debian:12", name: "demo", version: "3.0.13-1" };
  const { outcome } = await createAdvisories(database, exploitation).query(question, new AbortController().signal);
  expect(outcome).toMatchObject({ is: "unknown", next: expect.stringContaining("source package's name in Debian:12") });
  expect(outcome.next).not.toContain("npm");
});
