isotick_require(benchmark libbenchmark-dev)
isotick_require(Boost libboost-dev 1.74)
isotick_require(OpenSSL libssl-dev 3.0)

# Built by ./dev bench, and checked by ./dev lint.
add_executable(isotick_bench EXCLUDE_FROM_ALL)
isotick_sources(isotick_bench .)
target_include_directories(isotick_bench PRIVATE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/net/src)
target_compile_definitions(isotick_bench PRIVATE ISOTICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(isotick_bench PRIVATE
  isotick::sim isotick::replay isotick::cli isotick::tcp
  Boost::headers OpenSSL::SSL benchmark::benchmark fmt::fmt)

# The viewer is timed as the program itself.
add_dependencies(isotick_bench isotick)
target_compile_definitions(isotick_bench PRIVATE ISOTICK_PROGRAMS="$<TARGET_FILE_DIR:isotick>")

# Routes are timed beside our own plain A*, which is private, over the files of `isotick path`.
target_sources(isotick_bench PRIVATE ${PROJECT_SOURCE_DIR}/cli/program/query_file.cpp
  ${PROJECT_SOURCE_DIR}/cli/program/path.cpp)
target_include_directories(isotick_bench PRIVATE
  ${PROJECT_SOURCE_DIR}/cli/program ${PROJECT_SOURCE_DIR}/sim/src)
