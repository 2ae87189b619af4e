import { Files } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useLocation } from "wouter";
import type { FileList } from "../../src/research/files/schema.ts";
import { useGet } from "../api/cache.ts";
import { path } from "../api/http.ts";
import { DropZone } from "../kit/file-drop.tsx";
import { Page, Section } from "../kit/layout.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { FileTable } from "./file-table.tsx";
import { text } from "./text.ts";
import { UploadChip } from "./upload-chip.tsx";
import { FILES_PATH, useUploads } from "./use-uploads.ts";

export default function FilesPage(): ReactNode {
  const [, navigate] = useLocation();
  const list = useGet<FileList>(FILES_PATH);
  const [password, setPassword] = useState("");
  const { uploads, add, discard } = useUploads();
  const unsettled = uploads.filter(({ file }) => file === undefined || file.status === "processing");

  // One file leads straight to its report. Several are left in the list.
  const onlyId = uploads.length === 1 && unsettled.length === 0 ? uploads[0]?.file?.id : undefined;
  useEffect(() => {
    if (onlyId !== undefined) navigate(path`/files/${onlyId}`);
  }, [onlyId, navigate]);

  return (
    <Page title={text.title} lead={text.lead}>
      <div className="stack close">
        {/* First, because a file is sent as soon as it is chosen. */}
        <label className="field inline">
          <span>{text.password}</span>
          <input
            autoComplete="off"
            spellCheck={false}
            value={password}
            onChange={({ target }) => setPassword(target.value)}
          />
        </label>
        <DropZone label={text.drop} hint={text.dropHint} onFiles={(files) => add(files, password)} />
      </div>
      {unsettled.length > 0 && (
        <ul className="uploads">
          {unsettled.map((upload) => (
            <UploadChip key={upload.key} upload={upload} onRemove={() => discard(upload)} />
          ))}
        </ul>
      )}
      <Section title={text.uploads} count={list.data?.total}>
        <Loaded query={list}>
          {(result) =>
            result.total > 0 ? (
              <FileTable result={result} />
            ) : (
              <Empty icon={Files} title={text.noUploads}>
                <p>{text.noUploadsHint}</p>
              </Empty>
            )
          }
        </Loaded>
      </Section>
    </Page>
  );
}
