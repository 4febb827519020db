cmake_minimum_required(VERSION 3.25)
project(sasl VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A small, typed, HLSL-flavoured language for formulas and scripts")

option(SASL_LLVM "Build the LLVM back end, for native code" ON)
option(SASL_COMMAND "Build the sasl command" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(SASL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} SASL_COMMAND OFF)
option(SASL_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(SASL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(utf8cpp REQUIRED)
find_path(XXHASH_DIRECTORY xxhash.h REQUIRED)

include(cmake/Stage.cmake)
include_directories(SYSTEM ${XXHASH_DIRECTORY})

# For a stage of many small functions that call each other, which can then be inlined.
function(sasl_as_one_unit target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

add_subdirectory(source)
add_subdirectory(lexer)
add_subdirectory(grammar)
add_subdirectory(vm)
add_subdirectory(semantic)
add_subdirectory(codegen)
add_subdirectory(sasl)
if(SASL_COMMAND)
  add_subdirectory(tools)
endif()
include(cmake/Package.cmake)

if(SASL_TESTS)
  enable_testing()
  add_subdirectory(test)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()
