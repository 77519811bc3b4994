# Another project's CMakeLists.txt. It takes isotick from ISOTICK_URL, or else as installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(ISOTICK_URL)
  include(FetchContent)
  FetchContent_Declare(isotick GIT_REPOSITORY ${ISOTICK_URL} GIT_TAG ${ISOTICK_COMMIT})
  FetchContent_MakeAvailable(isotick)
else()
  find_package(isotick 0.1 REQUIRED)
endif()

if(TARGET core_tests)
  message(FATAL_ERROR "isotick's tests leaked into a consumer")
endif()

# Every object of every library must link into a shared library, as an engine plug-in is.
file(WRITE ${PROJECT_BINARY_DIR}/plugin.cpp "")
add_library(plugin SHARED ${PROJECT_BINARY_DIR}/plugin.cpp)
list(TRANSFORM LIBRARIES PREPEND isotick::)
target_link_libraries(plugin PRIVATE ${LIBRARIES})
list(TRANSFORM LIBRARIES REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
list(JOIN archives "," archives)
target_link_options(plugin PRIVATE -Wl,--no-undefined,--whole-archive,${archives},--no-whole-archive)

foreach(example IN LISTS EXAMPLES)
  add_subdirectory(examples/${example})
endforeach()
