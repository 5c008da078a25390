#!/bin/sh
# Stands in for OpenSpec while Atlas is built, when nothing may be fetched. One answer serves every call.
[ "$1" != --version ] || { echo 1.13.2; exit; }
printf '{"schemaName":"spec-driven","root":{"path":"."},"changeDir":"%s","contextFiles":{"specs":["%s"]},' \
  "$WARM_UP_CHANGE" "$WARM_UP_CHANGE/specs/bill/spec.md"
printf '"items":[{}],"changes":[{"changeName":"warm-up","schemaName":"spec-driven","changeRoot":"%s","artifacts":[]}]}' \
  "$WARM_UP_CHANGE"
