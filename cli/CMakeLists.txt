isotick_builds_on(isotick::tcp)
isotick_require(CLI11 libcli11-dev)
isotick_require(nlohmann_json nlohmann-json3-dev)
find_package(Threads REQUIRED)

isotick_library(cli
  SOURCES src
  PUBLIC isotick::core
  PRIVATE isotick::tcp fmt::fmt Threads::Threads
          $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

isotick_builds_on(isotick::sim)
add_executable(isotick)
isotick_sources(isotick program)
target_link_libraries(isotick PRIVATE isotick::cli isotick::sim isotick::net fmt::fmt)
target_include_directories(isotick PRIVATE src)

if(ISOTICK_INSTALL)
  add_dependencies(isotick_installed isotick)
  install(TARGETS isotick)
endif()
