isotick_library(testkit SOURCES src PUBLIC isotick::sim isotick::replay)
