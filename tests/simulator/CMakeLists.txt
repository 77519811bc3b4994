isotick_tests(simulator isotick::sim isotick::net)
