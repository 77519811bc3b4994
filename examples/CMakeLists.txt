# The examples as part of this build. Each folder is also a project of its own.
foreach(example minimal life bakery)
  add_subdirectory(${example})
  isotick_house_rules(${example})
endforeach()
