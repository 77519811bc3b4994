#!/usr/bin/env bash
# lint.sh [PATTERN]: checks every file, or gives clang-tidy only the folders that match.
set -euo pipefail
cd "$(dirname "$0")/.."

git ls-files -z --cached --others --exclude-standard '*.cpp' '*.hpp' |
  xargs -0 clang-format --dry-run --Werror

python3 scripts/check_includes.py

if (($# == 0)); then
  npm run --silent lint
fi

cmake --preset release -B build-lint -DISOTICK_FUZZ=ON --log-level=WARNING >/dev/null
cmake --build build-lint --target isotick_schema_headers >/dev/null

# g++ checks its own warnings as it builds, and knows some that clang does not. The embedded page is
# generated, and so left out.
run-clang-tidy -p build-lint -j "$(nproc)" -quiet \
  -extra-arg=-Wno-unknown-warning-option -extra-arg=-Wno-ignored-optimization-argument \
  -header-filter="^$PWD/(sim|replay|net|testkit|cli|examples|tests)/" "${1:-^(?!.*/page_files.cpp)}" 2>&1 |
  sed -E '/^[0-9]+ warnings? generated|clang-tidy.* -p=/d'
echo "lint: clean"
