isotick_tests(world isotick::sim)
