isotick_tests(maps isotick::sim)
