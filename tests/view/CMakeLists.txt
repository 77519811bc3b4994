if(UNIX)
  isotick_tests(view isotick::cli isotick::tcp isotick::sim)
  target_include_directories(view_tests PRIVATE ${PROJECT_SOURCE_DIR}/cli/src)
endif()
