# The generator and the library share this object, so that the patterns are parsed only once. Its
# code runs for a moment, and optimising it would take longer than parsing them does.
add_library(sasl-standard-patterns OBJECT standard_patterns.cpp)
target_compile_options(sasl-standard-patterns PRIVATE -O0)
set(patterns $<TARGET_OBJECTS:sasl-standard-patterns>)

# sasl_generate(NAME OUTPUT LIBRARY [OBJECT...]): generate_NAME.cpp writes generated/OUTPUT.
function(sasl_generate name output library)
  add_executable(sasl-generate-${name} generate_${name}.cpp ${ARGN})
  target_link_libraries(sasl-generate-${name} PRIVATE ${library})
  set_target_properties(sasl-generate-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
  # It runs once, for a moment; optimising it would only slow the build.
  target_compile_options(sasl-generate-${name} PRIVATE -O0 -fno-sanitize=all)
  add_custom_command(OUTPUT generated/${output} COMMAND sasl-generate-${name} generated/${output}
                     DEPENDS sasl-generate-${name})
endfunction()

find_library(SASL_UTF8PROC_LIBRARY utf8proc REQUIRED)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/generated)
sasl_generate(scanner scanner.hpp Boost::headers ${patterns})
sasl_generate(characters characters.inc ${SASL_UTF8PROC_LIBRARY})

sasl_stage(lexer ${patterns}
  automaton.cpp brackets.cpp diagnostics.cpp huge_pages.cpp names.cpp render.cpp source.cpp
  spelling.cpp token_listing.cpp tokenizer.cpp vocabulary.cpp
  generated/characters.inc generated/scanner.hpp)
target_include_directories(sasl-lexer SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
