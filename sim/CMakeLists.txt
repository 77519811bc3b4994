isotick_library(core SOURCES src/core PRIVATE fmt::fmt PkgConfig::xxhash)

isotick_require(tomlplusplus libtomlplusplus-dev)

isotick_library(sim
  SOURCES src/world src/terrain src/path src/jobs src/colony
  PUBLIC isotick::core
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
