isotick_tests(routes isotick::sim)
