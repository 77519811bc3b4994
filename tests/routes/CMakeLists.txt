isotick_require(hwy libhwy-dev)
find_package(Threads REQUIRED)

isotick_tests(routes isotick::sim fmt::fmt hwy::hwy Threads::Threads)
target_sources(routes_tests PRIVATE ${PROJECT_SOURCE_DIR}/cli/program/query_file.cpp)
target_include_directories(routes_tests PRIVATE ${PROJECT_SOURCE_DIR}/cli/program)
