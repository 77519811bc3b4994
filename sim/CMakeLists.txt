isotick_library(core SOURCES src/core PRIVATE fmt::fmt PkgConfig::xxhash)

# Some builds of xxHash pick their vector instructions at run time. The hashes are the same.
include(CheckCXXSymbolExists)
block()
  set(CMAKE_REQUIRED_LIBRARIES PkgConfig::xxhash)
  check_cxx_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h ISOTICK_XXHASH_DISPATCH)
endblock()
if(ISOTICK_XXHASH_DISPATCH)
  target_compile_definitions(isotick_core PRIVATE ISOTICK_XXHASH_DISPATCH)
endif()

isotick_require(hwy libhwy-dev)
isotick_require(tomlplusplus libtomlplusplus-dev)

isotick_library(sim
  SOURCES src/world src/terrain src/path src/path/lanes src/jobs src/colony src/colony/scenario
  PUBLIC isotick::core
  PRIVATE fmt::fmt hwy::hwy tomlplusplus::tomlplusplus)

# Highway includes this file again for each instruction set.
set_source_files_properties(src/path/lanes/lane_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
