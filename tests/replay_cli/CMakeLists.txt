isotick_require(nlohmann_json nlohmann-json3-dev)

add_executable(toy)
isotick_sources(toy toy_program)
target_include_directories(toy PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(toy PRIVATE isotick::cli)

isotick_tests(replay_cli isotick::replay nlohmann_json::nlohmann_json)
target_compile_definitions(replay_cli_tests PRIVATE TOY_PROGRAM="$<TARGET_FILE:toy>")
add_dependencies(replay_cli_tests toy)
