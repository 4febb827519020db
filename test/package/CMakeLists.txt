# sasl_shell_test(NAME): NAME.sh, which finds this build and its tools in the environment.
function(sasl_shell_test name)
  add_test(NAME ${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  set_property(TEST ${name} PROPERTY ENVIRONMENT
    SOURCE=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR} CMAKE=${CMAKE_COMMAND}
    CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} HAS_LLVM=$<BOOL:${SASL_LLVM}>)
endfunction()

sasl_shell_test(game-loop)

# These link with the system's compiler, which knows nothing of this build's sanitizers.
if(NOT SASL_SANITIZE AND SASL_COMMAND)
  sasl_shell_test(installed)
  if(SASL_LLVM)
    sasl_shell_test(built-executables)
    sasl_shell_test(built-libraries)
  endif()
endif()
