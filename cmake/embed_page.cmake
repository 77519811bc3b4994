# cmake -DFOLDER=... -DOUTPUT=... -P embed_page.cmake: writes the viewer's page as a C++ file.
set(arrays "")
set(entries "")

file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*.html ${FOLDER}/*.css ${FOLDER}/*.js ${FOLDER}/*.svg)
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER ${name} array)
  file(READ ${FOLDER}/${name} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")

  # MSVC takes a long string only in pieces.
  string(REPLACE "\\x0a" "\\x0a\"\n\"" escaped "${escaped}")
  string(APPEND arrays "constexpr char ${array}[] = \"${escaped}\";\n")
  string(APPEND entries "{\"${name}\", {${array}, sizeof ${array} - 1}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"view/page_files.hpp\"
namespace isotick::cli::view {
${arrays}
constexpr PageFile embedded_files[] = {${entries}};
std::span<const PageFile> page_files() { return embedded_files; }
}
")
