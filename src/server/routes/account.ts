import * as z from "zod";
import type { Accounts } from "../../accounts/accounts.ts";
import { parseInput } from "../../core/input.ts";
import { refused } from "../../core/problem.ts";
import { OPERATOR_ID } from "../../core/tool.ts";
import { VERSION } from "../../core/version.ts";
import { cookieHeader, cookieOf } from "../cookie.ts";
import { messages } from "../messages.ts";
import { jsonResponse, type Route } from "../route.ts";
import { KeyList, Me, NewKey } from "../schema.ts";
import type { Site } from "../site.ts";

const KeyRequest = z.object({ name: z.string() });
const Done = z.object({ ok: z.literal(true) });

export function accountRoutes(accounts: Accounts, site: Site): Route[] {
  return [
    {
      method: "GET",
      path: "/v1/me",
      summary: "Whom the credential stands for",
      response: Me,
      handle: async ({ principal }) =>
        jsonResponse({
          user: principal.userName,
          operator: principal.userId === OPERATOR_ID,
          version: VERSION,
        } satisfies Me),
    },
    {
      method: "GET",
      path: "/v1/keys",
      summary: "Your keys",
      response: KeyList,
      async handle({ principal }) {
        const data = await accounts.listKeys(principal.userId);
        return jsonResponse({ data, total: data.length } satisfies KeyList);
      },
    },
    {
      method: "POST",
      path: "/v1/keys",
      summary: "Make a key (from the web app only)",
      body: KeyRequest,
      response: NewKey,
      async handle({ principal, json }) {
        // Otherwise a leaked key could outlive its own revocation.
        if (principal.keyId !== null) {
          throw refused("sign_in_required", messages.key_cannot_make_key());
        }
        const key = await accounts.createKey(principal.userId, parseInput(KeyRequest, await json()).name);
        return jsonResponse({ ...key, user: principal.userName } satisfies NewKey);
      },
    },
    {
      method: "DELETE",
      path: "/v1/keys/:id",
      summary: "Revoke one of your keys",
      response: Done,
      async handle({ principal, param }) {
        await accounts.revokeKey(param("id"), principal.userId);
        return jsonResponse({ ok: true });
      },
    },
    {
      method: "POST",
      path: "/sign-out",
      summary: "End the web app's sign-in",
      response: Done,
      async handle({ http }) {
        await accounts.signOut(cookieOf(site, http.env.incoming) ?? "");
        return jsonResponse({ ok: true }, 200, { "set-cookie": cookieHeader(site, http.env.incoming, "", 0) });
      },
    },
  ];
}
