import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { FileReport } from "../../src/research/files/schema.ts";
import { cache, useGet } from "../api/cache.ts";
import { visible } from "../i18n/format.ts";
import { Button } from "../kit/buttons.tsx";
import { Page } from "../kit/layout.tsx";
import { Ask } from "../kit/modal.tsx";
import { Loaded } from "../kit/states.tsx";
import { common } from "../kit/text.ts";
import { Report } from "./report.tsx";
import { text } from "./text.ts";
import { deleteFile, reportPath } from "./use-uploads.ts";

export default function FileReportPage({ id }: { id: string }): ReactNode {
  const report = useGet<FileReport>(reportPath(id));
  return (
    <Page
      title={report.data ? visible(report.data.name) : text.file}
      back={{ href: "/files", label: text.title }}
      actions={report.data && <Deletion id={id} />}
    >
      <Loaded query={report}>{(file) => <Report file={file} />}</Loaded>
    </Page>
  );
}

function Deletion({ id }: { id: string }): ReactNode {
  const [, navigate] = useLocation();
  const [isAsking, setAsking] = useState(false);
  async function remove(): Promise<void> {
    await deleteFile(id);
    navigate("/files", { replace: true });
    cache.removeQueries({ queryKey: [reportPath(id)] });
  }
  return (
    <>
      <Button icon={Trash2} onClick={() => setAsking(true)}>
        {common.delete}
      </Button>
      {isAsking && (
        <Ask
          title={text.deleteTitle}
          confirm={common.delete}
          look="danger"
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          <p className="muted">{text.deleteBody}</p>
        </Ask>
      )}
    </>
  );
}
