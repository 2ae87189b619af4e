#!/usr/bin/env bash
# Installs vigia outside the checkout, from the packed tarball and from git (what is committed), and uses each install.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tarball=$(npm pack --silent --pack-destination "$work")
npm install --silent --global --prefix "$work/tarball" "$work/$tarball"
npm install --silent --global --prefix "$work/git" --install-links "git+file://$PWD"

for install in tarball git; do
  for file in LICENSE NOTICE dist/THIRD-PARTY-NOTICES.txt dist/vigia.cdx.json; do
    # Compared with the checkout's, which also shows that a build in another folder writes the same.
    cmp "$file" "$work/$install/lib/node_modules/vigia/$file"
  done
  for name in vigia notholy; do
    scripts/sealed.sh node --import tsx test/clients/installed.ts "$work/$install/bin/$name" "$(mktemp -d -p "$work")"
    echo "$name, installed from $install: syncs, looks up and serves the page"
  done
done
