function(expect_compile_error mistake message)
  add_test(NAME mistakes.${mistake}
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -D${mistake}
            -I${PROJECT_SOURCE_DIR}/sim/include -x c++ ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.cpp.in)
  set_tests_properties(mistakes.${mistake} PROPERTIES PASS_REGULAR_EXPRESSION "error: [^\n]*${message}")
endfunction()

if(NOT MSVC)
  expect_compile_error(A_FLOAT "floating point differs between machines")
  expect_compile_error(A_POINTER "a pointer differs between machines")
  expect_compile_error(A_PLAIN_CHAR "this type cannot be state")
  expect_compile_error(A_MISSING_MEMBER "a member of Hunger is missing from its field list")
endif()
