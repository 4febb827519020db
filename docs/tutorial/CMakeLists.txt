# The tutorial's programs. A copy of this folder builds against an installed SASL.
cmake_minimum_required(VERSION 3.25)
project(sasl-tutorial CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Boost 1.81 REQUIRED CONFIG)
if(NOT TARGET sasl::sasl)
  find_package(sasl REQUIRED)
endif()

add_executable(sum sum.cpp)
target_link_libraries(sum PRIVATE Boost::headers)
# Qi's operators are meant to be mixed without parentheses.
target_compile_options(sum PRIVATE -Wno-parentheses)

foreach(program power degrees repeat tidy)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE sasl::sasl Boost::headers)
endforeach()
