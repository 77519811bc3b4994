isotick_tests(replay isotick::replay)
target_include_directories(replay_tests PRIVATE ${PROJECT_SOURCE_DIR}/replay/src)

# A schema may only grow in ways that keep each released format readable.
file(GLOB golden_schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/golden/format-*/*.fbs)
foreach(golden IN LISTS golden_schemas)
  cmake_path(GET golden FILENAME schema)
  cmake_path(GET golden PARENT_PATH folder)
  cmake_path(GET folder FILENAME format)
  add_test(NAME replay.conform.${format}.${schema}
    COMMAND flatbuffers::flatc --conform ${golden} ${PROJECT_SOURCE_DIR}/schema/${schema})
endforeach()
