add_subdirectory(toml)

# What a compiled script needs in order to run. `sasl build` links it into what it makes.
sasl_stage(runtime
  any_function.cpp text.cpp view.cpp columns.cpp instance.cpp marshal.cpp program.cpp toml.cpp type.cpp
  internal/binding.cpp internal/c_values.cpp internal/input_values.cpp internal/instance_state.cpp
  internal/lanes.cpp internal/reports.cpp internal/types.cpp
  standalone/assignments.cpp standalone/console.cpp standalone/description.cpp standalone/runtime.cpp)
target_link_libraries(sasl-runtime PUBLIC sasl-vm sasl-toml sasl-lexer Threads::Threads)
# It refers to generated code, so it must stay an object that nothing else pulls in.
set_source_files_properties(standalone/runtime.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
sasl_calls_generated_code(internal/lanes.cpp)

sasl_stage(compiler
  language.cpp listings.cpp native.cpp standalone/c_interface.cpp compiler.cpp extension.cpp syntax_tree.cpp internal/compilation.cpp internal/engines.cpp
  internal/given_inputs.cpp c/compiling.cpp c/errors.cpp c/running.cpp c/declarations.cpp
  session/definitions.cpp session/entry.cpp session/kept_values.cpp session/session.cpp)
target_link_libraries(sasl-compiler PUBLIC sasl-runtime sasl-codegen ${CMAKE_DL_LIBS})
target_compile_definitions(sasl-compiler PRIVATE SASL_VERSION="${PROJECT_VERSION}")

# What hosts link.
add_library(sasl INTERFACE)
add_library(sasl::sasl ALIAS sasl)
target_link_libraries(sasl INTERFACE sasl-compiler)
install(TARGETS sasl EXPORT sasl)

if(SASL_LLVM)
  target_compile_definitions(sasl-runtime PUBLIC SASL_LLVM)
  add_dependencies(sasl-compiler sasl-llvm)
  # So that a host finds the back end when it first asks for native code.
  target_link_options(sasl INTERFACE
    $<BUILD_INTERFACE:LINKER:-rpath,${CMAKE_LIBRARY_OUTPUT_DIRECTORY}>
    $<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/lib>)
endif()
