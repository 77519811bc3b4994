isotick_tests(tcp isotick::tcp)
