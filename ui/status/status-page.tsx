import type { ReactNode } from "react";
import type { Status } from "../../src/server/schema.ts";
import { moment } from "../i18n/format.ts";
import { Page, Section } from "../kit/layout.tsx";
import { Notice } from "../kit/notice.tsx";
import { Sources } from "../kit/sources.tsx";
import { Loaded } from "../kit/states.tsx";
import { SyncProgress } from "./first-run.tsx";
import { Keys } from "./keys.tsx";
import { checkStates, partNames, text } from "./text.ts";
import { Usage } from "./usage.tsx";
import { useStatus } from "./use-status.ts";

const TONES = { ok: "active", warning: "medium", off: "", failed: "critical" };

export default function StatusPage(): ReactNode {
  const status = useStatus();
  const lead =
    status.data && [`vigia ${status.data.version}`, status.data.offline && text.offline].filter(Boolean).join(" · ");
  return (
    <Page title={text.title} lead={lead}>
      <Loaded query={status}>
        {(loaded) => (
          <>
            <Mirrors status={loaded} />
            <Checks checks={loaded.checks} />
          </>
        )}
      </Loaded>
      <Keys />
      <Usage />
    </Page>
  );
}

function Mirrors({ status: { mirrors, sync } }: { status: Status }): ReactNode {
  const schedule = sync.enabled ? sync.next_at && text.nextSync(moment(sync.next_at)) : text.noSchedule;
  return (
    <Section title={text.mirrors} action={<small className="muted">{schedule}</small>}>
      {sync.running && <SyncProgress running={sync.running} />}
      {sync.failures.length > 0 && (
        <Notice tone="warning" title={text.syncFailed}>
          {sync.failures.map((failure, index) => (
            <p key={index} lang="en">
              {failure}
            </p>
          ))}
        </Notice>
      )}
      <div className="parts">
        {mirrors.map(({ name, sources }) => (
          <div key={name}>
            <h3>{partNames[name]}</h3>
            <Sources sources={sources} />
          </div>
        ))}
      </div>
    </Section>
  );
}

function Checks({ checks }: Pick<Status, "checks">): ReactNode {
  return (
    <Section title={text.checks}>
      <div className="parts">
        {[...new Set(checks.map(({ part }) => part))].map((part) => (
          <div key={part}>
            <h3>{partNames[part]}</h3>
            <ul className="checks">
              {checks
                .filter((check) => check.part === part)
                .map(({ name, status, detail, remedy }, index) => (
                  <li key={index}>
                    <span className={`badge ${TONES[status]}`}>{checkStates[status]}</span>
                    <div lang="en">
                      <b>{name}</b> <span className="muted">{detail}</span>
                      {remedy && <p className="remedy-text">{remedy}</p>}
                    </div>
                  </li>
                ))}
            </ul>
          </div>
        ))}
      </div>
    </Section>
  );
}
