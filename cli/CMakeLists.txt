isotick_builds_on(isotick::tcp)
isotick_require(CLI11 libcli11-dev)
isotick_require(nlohmann_json nlohmann-json3-dev)
isotick_require(Boost libboost-dev 1.74)
isotick_require(OpenSSL libssl-dev 3.0)
find_package(Threads REQUIRED)

isotick_library(cli
  SOURCES src src/view src/view/web
  PUBLIC isotick::core
  PRIVATE isotick::tcp fmt::fmt Threads::Threads OpenSSL::Crypto $<BUILD_INTERFACE:Boost::headers>
          $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/src/view/page)
file(GLOB page_files CONFIGURE_DEPENDS ${page}/*)
add_custom_command(OUTPUT page_files.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${page} -DOUTPUT=page_files.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake
  DEPENDS ${page_files} ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake
  VERBATIM)
target_sources(isotick_cli PRIVATE page_files.cpp)

isotick_builds_on(isotick::sim)
add_executable(isotick)
isotick_sources(isotick program)
target_link_libraries(isotick PRIVATE isotick::cli isotick::sim isotick::net fmt::fmt)
target_include_directories(isotick PRIVATE src)

if(ISOTICK_INSTALL)
  add_dependencies(isotick_installed isotick)
  install(TARGETS isotick)
endif()
