find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(tutorial ${PROJECT_SOURCE_DIR}/docs/tutorial)
add_subdirectory(${tutorial} programs)

sasl_test(embedding embedding.cpp tooling.cpp)
add_executable(test-embedding-c embedding.c)
target_link_libraries(test-embedding-c PRIVATE sasl::sasl)
add_test(NAME embedding-c COMMAND test-embedding-c)
set_tests_properties(embedding-c PROPERTIES PASS_REGULAR_EXPRESSION "^4[.]5\n$")

if(NOT TARGET sasl-command)
  return()
endif()

set(check_pages ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_pages.py)
if(NOT SASL_LLVM)
  list(APPEND check_pages --without-llvm)
endif()
file(GLOB chapters CONFIGURE_DEPENDS ${tutorial}/*.md)
list(FILTER chapters EXCLUDE REGEX "/7-[^/]*$") # which needs its patch: see below
add_test(NAME tutorial COMMAND ${check_pages} ${chapters})
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
# Some use `sasl build`, and the system's compiler knows nothing of this build's sanitizers.
if(SASL_SANITIZE)
  list(PREPEND pages --without-llvm)
endif()
add_test(NAME pages COMMAND ${check_pages} ${pages})
add_test(NAME tutorial-pictures COMMAND ${tutorial}/pictures/draw.sh --check)
set(programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${CMAKE_CURRENT_BINARY_DIR}/programs)
list(TRANSFORM programs PREPEND PATH=path_list_prepend:)
set_tests_properties(pages tutorial tutorial-pictures PROPERTIES
  ENVIRONMENT_MODIFICATION "${programs}")

# This builds a second SASL, of which ccache has all that the patch does not touch.
if(SASL_LLVM AND NOT SASL_SANITIZE)
  add_test(NAME tutorial-patch
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/patched.sh ${CMAKE_CURRENT_BINARY_DIR}/patched ${check_pages})
  set_tests_properties(tutorial-patch PROPERTIES LABELS slow TIMEOUT 3600)
endif()
