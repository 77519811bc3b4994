isotick_require(Boost libboost-dev)
isotick_tests(numbers isotick::core Boost::headers)
