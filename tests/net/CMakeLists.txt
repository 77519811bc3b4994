isotick_tests(net isotick::net)
target_include_directories(net_tests PRIVATE ${PROJECT_SOURCE_DIR}/net/src)
