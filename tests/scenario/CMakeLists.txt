isotick_tests(scenario isotick::sim)
