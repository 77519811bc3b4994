# Finds a dependency, or names the Debian package that holds it. Inside another project, which may
# not link the targets that need it, the rest of the calling folder is then left out.
macro(isotick_require name debian_package)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    set(remedy "On Debian or Ubuntu: apt-get install ${debian_package}")
    if(PROJECT_IS_TOP_LEVEL)
      message(FATAL_ERROR "isotick needs ${name}. ${remedy}, or run ./dev build")
    endif()
    message(STATUS "isotick: leaving out the targets that need ${name}. ${remedy}")
    return()
  endif()
endmacro()

# Leaves out the rest of the calling folder if a target that it builds on was left out.
macro(isotick_builds_on)
  foreach(needed ${ARGN})
    if(NOT TARGET ${needed})
      return()
    endif()
  endforeach()
endmacro()
