import { expect, it } from "vitest";
import { unreadManifests } from "./unread-manifests.ts";

it.each([
  ["package.json", "package-lock.json", "{}", true],
  ["apps/web/package.json", "package-lock.json", '{"packages": {"apps/web": {}}}', true],
  ["apps/web/package.json", "package-lock.json", '{"packages": {"apps/api": {}}}', false],
  ["web/package.json", "package-lock.json", '{"packages": {"node_modules/web": {}}}', false],
  ["apps/web/package.json", "pnpm-lock.yaml", "importers:\n  apps/web: {}", true],
  ["apps/web/package.json", "yarn.lock", '"web@workspace:apps/web":', true],
  ["apps/web/package.json", "yarn.lock", "# yarn lockfile v1", true],
  ["libs/core/pyproject.toml", "uv.lock", 'source = { editable = "libs/core" }', true],
  ["libs/core/pyproject.toml", "requirements.txt", "demo==1.0", false],
  ["crates/core/Cargo.toml", "Cargo.lock", "", true],
  ["app/build.gradle.kts", "gradle.lockfile", "empty=", false],
  ["docs/Gemfile", "Gemfile.lock", "GEM", false],
  ["api/Api.csproj", "api/packages.lock.json", "{}", true],
  ["api/Api.csproj", "web/packages.lock.json", "{}", false],
])("%s is covered by %s holding %j: %s", (manifest, file_name, content, isCovered) => {
  const unread = unreadManifests([manifest, file_name], [{ file_name, content }]);
  expect(unread.map(({ name }) => name)).toEqual(isCovered ? [] : [manifest]);
});
