isotick_tests(walking isotick::testkit)
