# Generated headers demand the exact FlatBuffers version, so they are made here and never installed.
file(GLOB schemas CONFIGURE_DEPENDS *.fbs)
set(headers "")
foreach(schema IN LISTS schemas)
  get_filename_component(name ${schema} NAME_WE)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/${name}_generated.h)
  add_custom_command(
    OUTPUT ${header}
    COMMAND flatbuffers::flatc --cpp --scoped-enums -o ${CMAKE_CURRENT_BINARY_DIR} ${schema}
    DEPENDS ${schemas}
    VERBATIM)
  list(APPEND headers ${header})
endforeach()

add_custom_target(isotick_schema_headers DEPENDS ${headers})
add_library(isotick_schema INTERFACE)
add_dependencies(isotick_schema isotick_schema_headers)
target_include_directories(isotick_schema SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
