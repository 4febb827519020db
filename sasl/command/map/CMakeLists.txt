# Static, as each shared library would slow the start of every command.
find_library(SASL_CSV_LIBRARY libcsv.a REQUIRED)

target_sources(sasl-command PRIVATE
  evaluator.cpp formula.cpp header.cpp map.cpp numbers.cpp records.cpp row_reader.cpp
  table_file.cpp table_writer.cpp)
target_link_libraries(sasl-command PRIVATE ${SASL_CSV_LIBRARY} utf8cpp)
