# What ./dev browser runs. The tests themselves need Node.js, so CTest does not know them.
add_custom_target(isotick_browser_programs)
add_dependencies(isotick_browser_programs isotick bakery life)
