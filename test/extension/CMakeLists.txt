sasl_test(extension extensions.cpp rewriting.cpp token_patterns.cpp)
set_source_files_properties(extensions.cpp PROPERTIES COMPILE_OPTIONS -Wno-parentheses)

# A build with this pattern must fail, and name the reason and the offset.
function(pattern_must_fail pattern reason offset)
  add_test(NAME pattern-${reason} COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only
    -I${PROJECT_SOURCE_DIR} "-DPATTERN=R\"(${pattern})\"_pattern"
    ${CMAKE_CURRENT_SOURCE_DIR}/one_pattern.cpp)
  set(named "MalformedPattern<[a-z:]*Reason::${reason}, ${offset}>")
  set(failed "error: static assertion failed")
  set_tests_properties(pattern-${reason} PROPERTIES
    PASS_REGULAR_EXPRESSION "${named}.*${failed};${failed}.*${named}")
endfunction()

pattern_must_fail("[0-9]+(\\.[0-9]+deg" group_is_not_closed 18)
pattern_must_fail("[9-0]+deg" range_is_backwards 3)
pattern_must_fail("[0-9]*(deg)?" token_could_be_empty 0)
