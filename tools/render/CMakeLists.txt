# Static, as each shared library would slow the start of every command.
find_library(SASL_PNG_LIBRARY libpng.a REQUIRED)
find_library(SASL_ZLIB_LIBRARY libz.a REQUIRED)

target_sources(sasl-command PRIVATE picture.cpp render.cpp)
target_link_libraries(sasl-command PRIVATE ${SASL_PNG_LIBRARY} ${SASL_ZLIB_LIBRARY})
