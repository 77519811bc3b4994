isotick_tests(replay isotick::replay)
