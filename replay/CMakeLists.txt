isotick_require(zstd libzstd-dev)
find_package(Threads REQUIRED)

isotick_library(replay
  SOURCES src/replay
  PUBLIC isotick::core
  PRIVATE fmt::fmt zstd::libzstd_shared Threads::Threads $<BUILD_INTERFACE:isotick_schema>)
target_compile_definitions(isotick_replay PRIVATE
  ISOTICK_VERSION="${PROJECT_VERSION}" _FILE_OFFSET_BITS=64)
