# The libraries are static, so a program links what they link. None of it is required here: CMake
# names a missing one only to a project that links a target that needs it.
find_package(fmt QUIET)           # every target
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash)
endif()

find_package(tomlplusplus QUIET)  # sim and testkit
find_package(hwy QUIET)
find_package(zstd QUIET)          # replay and all above it
find_package(Threads QUIET)
find_package(OpenSSL QUIET)       # tcp and cli

include(${CMAKE_CURRENT_LIST_DIR}/isotick-targets.cmake)
