#!/bin/sh
# Runs a command in a network namespace that has only loopback, so that nothing it starts can reach another machine.
set -eu
[ "$(id -u)" = 0 ] && flags=-n || flags=-Urn
exec unshare "$flags" sh -ec 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up; exec "$@"' sealed "$@"
