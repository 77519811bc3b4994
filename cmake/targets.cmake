# Gives a target the .cpp files of some folders, under the house rules. Each folder is one unity file.
function(isotick_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    get_filename_component(folder_name ${folder} ABSOLUTE)
    get_filename_component(folder_name ${folder_name} NAME)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder_name})
  endforeach()

  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ISOTICK_UNITY} UNITY_BUILD_MODE GROUP)
  isotick_house_rules(${target})
endfunction()

# The language, the warnings and the place for programs. Only the language reaches a consumer.
function(isotick_house_rules target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_STANDARD 20
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

  # An unoptimised unity file has more sections than an ordinary Windows object holds.
  target_compile_options(${target} PRIVATE
    $<$<BOOL:${MINGW}>:-Wa,-mbig-obj> $<$<BOOL:${MSVC}>:/bigobj>)

  if(NOT PROJECT_IS_TOP_LEVEL)
    # Another project builds only the targets that it links.
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  elseif(NOT MSVC)
    # Option structs are filled by designated initialisers that leave members out on purpose.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor
      -Wno-sign-conversion -Wno-missing-field-initializers $<$<BOOL:${ISOTICK_STRICT}>:-Werror>)

    # g++ 12 reports these inside std::string and std::vector, wrongly, once it has inlined them.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:
      -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread -Wno-maybe-uninitialized
      -Wno-array-bounds>)
  endif()
endfunction()

# Declares isotick::<name> from SOURCES folders, with include/ public and src/ private.
function(isotick_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  set(target isotick_${name})

  add_library(${target} STATIC)
  add_library(isotick::${name} ALIAS ${target})
  isotick_sources(${target} ${arg_SOURCES})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})

  # An engine plug-in is a shared library, so ours must be able to go into one.
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

  if(ISOTICK_INSTALL)
    add_dependencies(isotick_installed ${target})
    install(TARGETS ${target} EXPORT isotick INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY include/ TYPE INCLUDE)
  endif()
endfunction()
