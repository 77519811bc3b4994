# Finds a dependency, or stops with the name of the Debian package that holds it.
macro(isotick_require name debian_package)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    message(FATAL_ERROR "isotick needs ${name}. On Debian or Ubuntu: "
                        "apt-get install ${debian_package}, or run ./dev build")
  endif()
endmacro()

isotick_require(FlatBuffers "libflatbuffers-dev flatbuffers-compiler")
isotick_require(fmt libfmt-dev)
isotick_require(PkgConfig pkg-config)

pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash)
if(NOT xxhash_FOUND)
  message(FATAL_ERROR "isotick needs xxHash. On Debian or Ubuntu: apt-get install libxxhash-dev")
endif()
