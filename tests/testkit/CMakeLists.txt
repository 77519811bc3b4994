isotick_tests(testkit isotick::testkit)
