isotick_tests(core isotick::core)
