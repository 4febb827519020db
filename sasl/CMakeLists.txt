add_subdirectory(toml)

# What a compiled script needs in order to run.
sasl_stage(runtime
  instance.cpp marshal.cpp program.cpp toml.cpp type.cpp
  internal/binding.cpp internal/input_values.cpp internal/instance_state.cpp internal/reports.cpp
  internal/types.cpp
  command/assignments.cpp command/console.cpp)
target_link_libraries(sasl-runtime PUBLIC sasl-vm sasl-lexer sasl-toml)

# The library that hosts link, as sasl::sasl.
sasl_stage(compiler compiler.cpp internal/compilation.cpp)
target_link_libraries(sasl-compiler PUBLIC sasl-runtime sasl-codegen)
add_library(sasl::sasl ALIAS sasl-compiler)

add_executable(sasl-command
  command/emit.cpp command/files.cpp command/main.cpp command/run.cpp command/script.cpp)
set_target_properties(sasl-command PROPERTIES OUTPUT_NAME sasl)
target_link_libraries(sasl-command PRIVATE sasl::sasl CLI11::CLI11 Boost::headers)
set_source_files_properties(command/main.cpp PROPERTIES
  COMPILE_DEFINITIONS SASL_VERSION="${PROJECT_VERSION}")
if(NOT SASL_SANITIZE)
  # Loading the C++ library would take as long as all the rest of a short run.
  target_link_options(sasl-command PRIVATE -static-libstdc++ -static-libgcc)
endif()
