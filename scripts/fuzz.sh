#!/usr/bin/env bash
# fuzz.sh [SECONDS [NAME...]]: runs each fuzzer that ./dev fuzz built, or those named, for that
# long. What they learn is kept in build-fuzz/corpus, and any input that fails in build-fuzz/found.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-30}
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: ./dev fuzz [SECONDS [NAME...]]" >&2
  exit 2
fi

names=("${@:2}")
((${#names[@]} > 0)) || mapfile -t names < <(basename --suffix=_fuzz.cpp tests/fuzz/*_fuzz.cpp)

status=0
for name in "${names[@]}"; do
  if [[ ! -f tests/fuzz/${name}_fuzz.cpp ]]; then
    echo "fuzz: there is no tests/fuzz/${name}_fuzz.cpp" >&2
    exit 2
  fi

  corpus=build-fuzz/corpus/$name
  log=build-fuzz/$name.log
  mkdir -p "$corpus" build-fuzz/found

  if ISOTICK_FUZZ_CORPUS=$corpus "build-fuzz/bin/${name}_fuzz" "$corpus" \
    -max_total_time="$seconds" -timeout=20 -rss_limit_mb=4096 \
    -artifact_prefix="build-fuzz/found/$name-" >"$log" 2>&1; then
    printf '%-10s %s\n' "$name" "$(tail -n 1 "$log")"
  else
    tail -n 60 "$log"
    echo "fuzz: $name failed; repeat it with build-fuzz/bin/${name}_fuzz and the file named above"
    status=1
  fi
done
exit "$status"
