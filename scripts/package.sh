#!/usr/bin/env bash
# Makes the .deb, and then uses isotick from outside the checkout, as other projects would.
set -euo pipefail

source=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
all_libraries='core;sim;replay;net;tcp;cli;testkit'

# consume NAME CMAKE_ARGUMENT...: configures the examples in a project of their own.
consume() {
  mkdir "$scratch/$1"
  cp "$source/tests/consumer/project.cmake" "$scratch/$1/CMakeLists.txt"
  cp -r "$source/examples" "$scratch/$1"
  cd "$scratch/$1"
  cmake -B build --log-level=WARNING -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}" >/dev/null
  if grep --quiet -- ' -W' build/compile_commands.json; then
    echo "our warning flags leaked into a consumer" >&2
    exit 1
  fi
}

# play_match PROGRAM [SCENARIO]: a host and a peer, and then the replay.
play_match() {
  local name
  name=$(basename "$1")
  timeout 60 "$1" host "${@:2}" --players 1 --ticks 200 --tick-rate 1000 \
    --record "$name.replay" --invite-file "$name.invite" &
  local host=$!

  timeout 30 sh -c "until [ -s $name.invite ]; do sleep 0.05; done"
  timeout 60 "$1" join --invite-file "$name.invite" --bot
  wait "$host"
  "$1" verify "$name.replay"
}

build_and_play_examples() {
  cmake --build build -- --quiet
  play_match build/examples/minimal/minimal
  play_match build/examples/life/life
  play_match build/examples/bakery/bakery examples/bakery/bakery.toml
}

echo "== The package, unpacked"
cd "$source/build"
rm -f isotick_*.deb
cpack >/dev/null
dpkg --extract isotick_*.deb "$scratch/root"
cd "$scratch"
root/usr/bin/isotick demo

echo "== Each public header alone, without exceptions or RTTI"
for compiler in g++ clang++; do
  find root/usr/include -name '*.hpp' ! -name codecs.hpp -print0 |
    xargs -0 -P "$(nproc)" -n 1 "$compiler" -std=c++20 -fsyntax-only -fno-exceptions -fno-rtti \
      -I root/usr/include -x c++ /dev/null -include
done

echo "== The examples, by find_package"
export CMAKE_PREFIX_PATH=$scratch/root/usr
consume installed -DLIBRARIES="$all_libraries" -DEXAMPLES='minimal;life;bakery'
build_and_play_examples

echo "== The tutorial"
mkdir "$scratch/tutorial"
cd "$scratch/tutorial"
python3 "$source/scripts/follow_tutorial.py" "$source/docs/tutorial.md" | tail -n 1

echo "== The simulation alone, without the dependencies of the rest"
without=(-DCMAKE_DISABLE_FIND_PACKAGE_{OpenSSL,Boost,zstd,CLI11,GTest}=ON --no-warn-unused-cli)
fetch=(-DISOTICK_URL="file://$source" -DISOTICK_COMMIT="$(git -C "$source" rev-parse HEAD)")
consume lean "${without[@]}" -DLIBRARIES='core;sim'
cmake --build build -- --quiet
consume lean_source "${without[@]}" "${fetch[@]}" -DLIBRARIES='core;sim'

echo "== The examples, by FetchContent from the last commit"
consume fetched "${fetch[@]}" -DLIBRARIES=core -DEXAMPLES='minimal;life;bakery'
build_and_play_examples

echo "package: $(ls "$source"/build/isotick_*.deb)"
