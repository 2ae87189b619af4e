import { defineMessages } from "../core/message.ts";
import { counted } from "../core/text.ts";

export const messages = defineMessages("audit_outcome", {
  some_unchecked: ({ count }: { count: number }) =>
    `${counted(count, "package or file was", "packages or files were")} not checked.`,
  settle_unchecked: () => "Each is listed with its reason. Put that right, or check it another way, and audit again.",
  no_package_found: () => "No package was found to check.",
  give_packages: () => "Audit a lockfile or SBOM that lists the packages.",
});
