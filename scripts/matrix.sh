#!/usr/bin/env bash
# matrix.sh [PLATFORM...]: builds tests/golden for each platform and checks the golden hashes there.
# Then each platform verifies the replay that every other one recorded.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

all_platforms=(gcc-O0 gcc-O3 clang fast-math i686 aarch64 s390x windows)
out=$PWD/build-matrix

# describe PLATFORM: sets its packages, compiler, flags, program and runner. Most are not optimised,
# for a short build: they are there for their word size, byte order and libraries.
describe() {
  packages=() compiler=g++ flags=(-O0 -static) program=$out/$1/golden runner=()

  case $1 in
    gcc-O0) flags=(-O0) ;;
    gcc-O3) flags=(-O3) ;;
    fast-math) flags=(-O2 -march=native -ffast-math) ;;
    clang)
      packages=(clang libc++-dev libc++abi-dev) compiler=clang++ flags=(-O0 -stdlib=libc++)
      ;;
    i686)
      packages=(g++-i686-linux-gnu) compiler=i686-linux-gnu-g++
      ;;
    aarch64 | s390x)
      packages=("g++-$1-linux-gnu" qemu-user) compiler=$1-linux-gnu-g++ runner=("qemu-$1")
      ;;
    windows)
      packages=(g++-mingw-w64-x86-64-posix wine wine64) compiler=x86_64-w64-mingw32-g++-posix
      flags+=(-Wa,-mbig-obj)
      program+=.exe runner=(env WINEPREFIX="$out/wine" WINEDEBUG=-all wine)
      ;;
    *)
      echo "matrix: platform \"$1\" is unknown; there are: ${all_platforms[*]}" >&2
      exit 2
      ;;
  esac
}

# Debian has no zstd or fmt for Windows, so every platform builds them from the distribution's
# sources. apt keeps the lists for that here, and the system's stay as they are.
fetch_libraries() {
  [[ -d $out/libzstd/lib && -d $out/fmtlib/src ]] && return
  mkdir -p "$out"/apt/{lists/partial,sources}

  local release
  release=$(source /etc/os-release && echo "$VERSION_CODENAME")
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Identifier: Packages' "Release: $release" | sort -u >"$out/apt/sources.list"

  local apt=(apt-get -qq -o Dir::Etc::SourceList="$out/apt/sources.list"
    -o Dir::Etc::SourceParts="$out/apt/sources" -o Dir::State::Lists="$out/apt/lists"
    -o Dir::Cache="$out/apt")
  echo "Fetching the sources of: libzstd fmtlib" >&2
  "${apt[@]}" update
  (cd "$out/apt" && "${apt[@]}" source --download-only libzstd fmtlib >/dev/null)

  local name
  for name in libzstd fmtlib; do
    mkdir -p "$out/$name"
    tar --extract --file "$out/apt/$name"_*.orig.tar.?z --directory "$out/$name" --strip-components 1
  done
}

# Writes a file for each folder of sources, and gathers the headers that suit any platform.
prepare_sources() {
  rm -rf "$out"/{include,units}
  mkdir -p "$out"/{include,units}

  ln -s /usr/include/{flatbuffers,fmt,hwy,toml++,xxhash.h} "$out/libzstd/lib/zstd.h" "$out/include"
  flatc --cpp --scoped-enums -o "$out/include" schema/{frame,replay}.fbs

  local folder
  for folder in $(find sim/src replay/src/replay tests/golden -name '*.cpp' -printf '%h\n' | sort -u); do
    printf '#include "%s"\n' "$PWD/$folder"/*.cpp >"$out/units/${folder//\//_}.cpp"
  done
}

# build PLATFORM
build() {
  local launcher=(${CMAKE_CXX_COMPILER_LAUNCHER:-})
  rm -rf "${out:?}/$1"
  mkdir "$out/$1"

  (
    local includes=("-I$PWD"/{sim,replay}/{include,src} -isystem "$out/include")
    local defines=(-DISOTICK_VERSION='"matrix"' -D_FILE_OFFSET_BITS=64 -DHWY_COMPILE_ONLY_STATIC)
    cd "$out/$1"

    printf '%s\0' "$out"/units/*.cpp "$out/fmtlib/src/format.cc" |
      xargs -0 -n 1 -P "$(nproc)" "${launcher[@]}" "$compiler" -std=c++20 "${flags[@]}" \
        "${includes[@]}" "${defines[@]}" -c

    printf '%s\0' "$out"/libzstd/lib/{common,compress,decompress}/*.c |
      xargs -0 -n 1 -P "$(nproc)" "${launcher[@]}" "$compiler" -x c -O0 \
        -DZSTD_NO_INLINE -DZSTD_DISABLE_ASM -DZSTD_TRACE=0 -c

    "$compiler" "${flags[@]}" ./*.o -pthread -o "$program"
  )
}

platforms=("$@")
((${#platforms[@]} > 0)) || platforms=("${all_platforms[@]}")

needed=(xz-utils)
for platform in "${platforms[@]}"; do
  describe "$platform"
  needed+=("${packages[@]}")
done
install_missing "${needed[@]}"

fetch_libraries
prepare_sources

replays=()
for platform in "${platforms[@]}"; do
  describe "$platform"
  build "$platform"

  printf '%-10s ' "$platform"
  "${runner[@]}" "$program" check tests/golden

  replays+=("build-matrix/$platform/match.replay")
  "${runner[@]}" "$program" record tests/golden/bots.toml "${replays[-1]}"
done

for platform in "${platforms[@]}"; do
  describe "$platform"
  printf '%-10s ' "$platform"
  "${runner[@]}" "$program" verify "${replays[@]}"
done

echo "matrix: all agree"
