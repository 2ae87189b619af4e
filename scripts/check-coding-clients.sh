#!/bin/sh
# Has the real Codex CLI and Claude Code each finish a turn through vigia. Usage, on Linux:
#   scripts/check-coding-clients.sh PATH_TO_CODEX PATH_TO_CLAUDE
# Everything runs in a network namespace that has loopback only, so neither program can reach its maker.
set -eu

if [ $# -ne 2 ]; then
  echo "Usage: $0 PATH_TO_CODEX PATH_TO_CLAUDE" >&2
  exit 2
fi
codex=$(realpath "$1")
claude=$(realpath "$2")
cd "$(dirname "$0")/.."

exec scripts/sealed.sh node --import tsx test/clients/coding-clients.ts "$codex" "$claude"
