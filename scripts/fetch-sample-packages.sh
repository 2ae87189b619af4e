#!/bin/sh
# Unpacks the packages whose executables and archives the parser's tests read. Nothing in them is installed or run.
# Needs Debian 12's apt and npm. Run it after `npm ci`, which empties the folder.
set -eu
folder="$(dirname "$0")/../node_modules/.cache/sample-packages"
mkdir -p "$folder"
cd "$folder"

apt-get download -qq python3-distlib libz-mingw-w64 gdb-mingw-w64-target libnewtonsoft-json5.0-cil \
  libc6-arm64-cross libc6-i386-cross libc6-powerpc-cross android-framework-res python3-pip-whl
for deb in *.deb; do dpkg-deb -x "$deb" debian; done

for package in fsevents@2.3.3 @esbuild/darwin-arm64@0.28.2 @esbuild/darwin-x64@0.28.2 @esbuild/linux-arm64@0.28.2; do
  name="$(basename "${package%@*}")"
  mkdir -p "npm/$name"
  tar -xzf "$(npm pack --silent "$package")" -C "npm/$name" --strip-components=1
done
touch complete
