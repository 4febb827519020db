sasl_stage(toml document.cpp mistakes.cpp reader.cpp scalars.cpp scanner.cpp)
target_link_libraries(sasl-toml PUBLIC sasl-lexer)
