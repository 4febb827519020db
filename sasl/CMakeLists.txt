# What a compiled script needs in order to run.
sasl_stage(runtime
  columns.cpp instance.cpp marshal.cpp program.cpp type.cpp
  internal/binding.cpp internal/input_values.cpp internal/instance_state.cpp internal/reports.cpp
  internal/c_values.cpp internal/lanes.cpp internal/types.cpp
  standalone/description.cpp standalone/runtime.cpp
  command/assignments.cpp command/console.cpp)
target_link_libraries(sasl-runtime PUBLIC sasl-vm sasl-lexer Threads::Threads)
target_compile_definitions(sasl-runtime PUBLIC $<$<BOOL:${SASL_LLVM}>:SASL_LLVM>)

# The library that hosts link, as sasl::sasl.
sasl_stage(compiler compiler.cpp internal/compilation.cpp internal/engines.cpp
  c/compiling.cpp c/errors.cpp c/running.cpp)
target_link_libraries(sasl-compiler PUBLIC sasl-runtime sasl-codegen)
target_link_libraries(sasl-compiler PUBLIC ${CMAKE_DL_LIBS})
if(SASL_LLVM)
  add_dependencies(sasl-compiler sasl-llvm)
  # So that a host finds the back end when it first asks for native code.
  target_link_options(sasl-compiler INTERFACE
    $<BUILD_INTERFACE:LINKER:-rpath,${CMAKE_LIBRARY_OUTPUT_DIRECTORY}>)
endif()
add_library(sasl::sasl ALIAS sasl-compiler)

add_executable(sasl-command
  command/build.cpp command/emit.cpp command/files.cpp command/main.cpp command/run.cpp
  command/script.cpp command/staging.cpp standalone/c_interface.cpp)
set_source_files_properties(command/build.cpp PROPERTIES COMPILE_DEFINITIONS
  [[SASL_RUNTIME_LIBRARIES="libsasl-runtime.a","libsasl-vm.a","libsasl-lexer.a"]])
set_target_properties(sasl-command PROPERTIES OUTPUT_NAME sasl)
target_link_libraries(sasl-command PRIVATE sasl::sasl CLI11::CLI11 Boost::headers fmt::fmt-header-only)
set_source_files_properties(command/main.cpp PROPERTIES
  COMPILE_DEFINITIONS SASL_VERSION="${PROJECT_VERSION}")
if(NOT SASL_SANITIZE)
  # Loading the C++ library would take as long as all the rest of a short run.
  target_link_options(sasl-command PRIVATE -static-libstdc++ -static-libgcc)
endif()
