isotick_tests(jobs isotick::testkit)
