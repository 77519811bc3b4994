cmake_minimum_required(VERSION 3.25)
project(isotick VERSION 0.1.0 DESCRIPTION "Deterministic lockstep for games" LANGUAGES CXX)

option(ISOTICK_BUILD_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})
option(ISOTICK_INSTALL "Install and package the libraries and the program" ${PROJECT_IS_TOP_LEVEL})
option(ISOTICK_FUZZ "Build the libFuzzer targets, as the fuzz preset does" OFF)
option(ISOTICK_STRICT "Treat warnings as errors" OFF)
option(ISOTICK_UNITY "Compile each folder as one file, which shortens a clean build" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

isotick_require(FlatBuffers "libflatbuffers-dev flatbuffers-compiler")
isotick_require(fmt libfmt-dev)
isotick_require(PkgConfig pkg-config)

pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash)
if(NOT xxhash_FOUND)
  message(FATAL_ERROR "isotick needs xxHash. On Debian or Ubuntu: apt-get install libxxhash-dev")
endif()

if(ISOTICK_INSTALL)
  include(cmake/install.cmake)
endif()

add_subdirectory(schema)
add_subdirectory(sim)
add_subdirectory(replay)
add_subdirectory(net)
add_subdirectory(testkit)
add_subdirectory(cli)

if(ISOTICK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
