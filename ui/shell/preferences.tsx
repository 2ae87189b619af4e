import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { json, problemOf } from "../api/http.ts";
import { Button } from "../kit/buttons.tsx";
import { Modal } from "../kit/modal.tsx";
import { ProblemNotice } from "../kit/notice.tsx";
import { forgetDrafts, preference, setPreference } from "../kit/stored.ts";
import { common } from "../kit/text.ts";
import { text } from "./text.ts";

export function Preferences({ version, onClose }: { version: string; onClose(): void }): ReactNode {
  const signOut = useMutation({
    mutationFn: () => json("/sign-out", { body: {} }),
    // A new page, so that nothing of this user's stays in memory.
    onSuccess() {
      forgetDrafts();
      location.assign("/");
    },
  });
  return (
    <Modal label={text.preferences} look="box" onClose={onClose}>
      <div className="stack">
        <h2>{text.preferences}</h2>
        <label className="field">
          <span>{text.theme}</span>
          <select
            defaultValue={document.documentElement.dataset.theme}
            onChange={({ target }) => setTheme(target.value)}
          >
            <option value="system">{text.system}</option>
            <option value="light">{text.light}</option>
            <option value="dark">{text.dark}</option>
          </select>
        </label>
        <label className="field">
          <span>{text.language}</span>
          <select defaultValue={preference("language") ?? ""} onChange={({ target }) => setLanguage(target.value)}>
            <option value="">{text.browser}</option>
            <option value="en">English</option>
            <option value="es">Español</option>
          </select>
        </label>
        {signOut.error && <ProblemNotice problem={problemOf(signOut.error)} />}
        <div className="row">
          <span className="muted grow">vigia {version}</span>
          <Button icon={LogOut} onClick={() => signOut.mutate()}>
            {text.signOut}
          </Button>
          <Button look="primary" onClick={onClose}>
            {common.close}
          </Button>
        </div>
      </div>
    </Modal>
  );
}

function setTheme(theme: string): void {
  setPreference("theme", theme);
  document.documentElement.dataset.theme = theme;
}

function setLanguage(language: string): void {
  setPreference("language", language);
  location.reload();
}
