isotick_builds_on(isotick::sim isotick::net)
isotick_library(testkit SOURCES src PUBLIC isotick::sim isotick::net)
