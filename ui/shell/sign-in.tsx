import type { ReactNode } from "react";
import type { Problem } from "../../src/core/problem.ts";
import icon from "../icon.svg";
import { Command, useTitle } from "../kit/layout.tsx";
import { ProblemNotice } from "../kit/notice.tsx";
import { text } from "./text.ts";

export function SignIn({ problem, onRetry }: { problem: Problem; onRetry(): void }): ReactNode {
  useTitle(text.signIn);
  return (
    <main className="sign-in stack">
      <img src={icon} alt="" width={40} height={40} />
      <h1>{text.signIn}</h1>
      {problem.code === "unauthorized" ? (
        <>
          <p>{text.signInHow}</p>
          <Command>vigia sign-in</Command>
          <p className="muted">{text.signInOthers}</p>
        </>
      ) : (
        <ProblemNotice problem={problem} onRetry={onRetry} />
      )}
    </main>
  );
}
