if(NOT ISOTICK_FUZZ)
  return()
endif()

add_library(isotick_fuzz_support OBJECT seeds.cpp)
target_link_libraries(isotick_fuzz_support PUBLIC isotick::sim isotick::replay
  $<TARGET_NAME_IF_EXISTS:isotick::net>)
target_include_directories(isotick_fuzz_support PUBLIC
  ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/replay/src)
target_compile_definitions(isotick_fuzz_support PUBLIC ISOTICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_custom_target(isotick_fuzzers)

file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
  get_filename_component(target ${source} NAME_WE)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE isotick_fuzz_support)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(isotick_fuzzers ${target})
endforeach()
