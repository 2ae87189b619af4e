import type { Tool } from "../../core/tool.ts";
import { guardsReading, isWithin, type Place } from "../workspace.ts";
import { LOCAL, type Machine, withinToolDeadline } from "./local.ts";

/** Makes a tool around a function that is asked about every path, and gives it back absolute. */
export type PathToolFor = (resolve: (path: string) => Promise<string>) => Tool;

class NeedsApproval extends Error {
  constructor(readonly place: Place) {
    super();
  }
}

/** A research tool that reads files, under the approvals of `read`: a link or an include in a lockfile can lead anywhere. */
export function underReadApprovals({ workspace, permissions }: Machine, toolFor: PathToolFor): Tool {
  function resolveAmong(approved: Place[]): (path: string) => Promise<string> {
    return async (path) => {
      const place = await workspace.locate(path);
      const covers = ({ path: folder }: Place): boolean =>
        folder === place.path || (isWithin(folder, place.path) && !workspace.isSecret(place.path));
      if (guardsReading(place) && !approved.some(covers)) throw new NeedsApproval(place);
      return place.path;
    };
  }

  return {
    ...toolFor(resolveAmong([])),
    deadlineMs: LOCAL.deadlineMs,
    async run(input, caller) {
      const approved: Place[] = [];
      const tool = toolFor(resolveAmong(approved));
      // The tool stops for each question and starts again, so that its deadline never runs while a person thinks.
      for (;;) {
        try {
          return await withinToolDeadline(caller.signal, (signal) => tool.run(input, { ...caller, signal }));
        } catch (error) {
          if (!(error instanceof NeedsApproval)) throw error;
          await permissions.toRead(error.place, caller.signal);
          approved.push(error.place);
        }
      }
    },
  };
}
