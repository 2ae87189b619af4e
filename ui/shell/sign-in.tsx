import type { ReactNode } from "react";
import type { Problem } from "../../src/core/problem.ts";
import icon from "../icon.svg";
import { Command, useTitle } from "../kit/layout.tsx";
import { ProblemNotice } from "../kit/notice.tsx";
import { text } from "./text.ts";

const DEFAULT_PORT = "7341";

export function SignIn({ problem, onRetry }: { problem: Problem; onRetry(): void }): ReactNode {
  useTitle(text.signIn);
  return (
    <main className="sign-in stack">
      <img src={icon} alt="" width={40} height={40} />
      <h1>{text.signIn}</h1>
      {problem.code === "unauthorized" ? (
        <>
          <p>{text.signInHow}</p>
          <Command>{signInCommand()}</Command>
          <p className="muted">{text.signInOthers}</p>
        </>
      ) : (
        <ProblemNotice problem={problem} onRetry={onRetry} />
      )}
    </main>
  );
}

/** On another machine the server knows its public address. On this one, the link needs the port. */
function signInCommand(): string {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return isLocal && location.port && location.port !== DEFAULT_PORT
    ? `vigia sign-in --port ${location.port}`
    : "vigia sign-in";
}
