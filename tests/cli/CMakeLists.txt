isotick_tests(cli isotick::cli isotick::replay)
target_include_directories(cli_tests PRIVATE ${PROJECT_SOURCE_DIR}/replay/src)
add_dependencies(cli_tests isotick minimal life bakery)
target_compile_definitions(cli_tests PRIVATE
  ISOTICK_PROGRAMS="$<TARGET_FILE_DIR:isotick>" ISOTICK_FLATC="$<TARGET_FILE:flatbuffers::flatc>")
