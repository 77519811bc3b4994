isotick_tests(jobs isotick::testkit)

# The index's containers are private, and are tested alone.
target_include_directories(jobs_tests PRIVATE ${PROJECT_SOURCE_DIR}/sim/src)
