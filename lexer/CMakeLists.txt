# The generator and the library share this object, so that the patterns are parsed only once. Its
# code runs for a moment, and optimising it would take longer than parsing them does.
add_library(sasl-standard-patterns OBJECT standard_patterns.cpp)
target_compile_options(sasl-standard-patterns PRIVATE -O0)
set(patterns $<TARGET_OBJECTS:sasl-standard-patterns>)

add_executable(sasl-generate-scanner generate_scanner.cpp ${patterns})
target_link_libraries(sasl-generate-scanner PRIVATE Boost::headers)
set_target_properties(sasl-generate-scanner PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
# It runs once, for a moment; optimising it would only slow the build.
target_compile_options(sasl-generate-scanner PRIVATE -O0 -fno-sanitize=all)

set(scanner ${CMAKE_CURRENT_BINARY_DIR}/generated/scanner.hpp)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${scanner} COMMAND sasl-generate-scanner ${scanner}
                   DEPENDS sasl-generate-scanner)

sasl_stage(lexer ${patterns}
  automaton.cpp brackets.cpp diagnostics.cpp huge_pages.cpp render.cpp source.cpp spelling.cpp
  token_listing.cpp tokenizer.cpp vocabulary.cpp ${scanner})
target_include_directories(sasl-lexer SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
