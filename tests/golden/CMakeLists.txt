# A plain program, so that scripts/matrix.sh can build it for any platform without GoogleTest.
add_executable(isotick_golden)
isotick_sources(isotick_golden ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(isotick_golden PRIVATE isotick::sim isotick::replay)

add_test(NAME golden.hashes COMMAND isotick_golden check ${CMAKE_CURRENT_SOURCE_DIR})
