sasl_test(api failures.cpp locale.cpp programs.cpp values.cpp)
sasl_test(threads threads.cpp)

# Few machines have a locale with a decimal comma installed, so the tests bring their own.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
file(MAKE_DIRECTORY ${locales})
add_custom_command(OUTPUT ${locales}/de_DE/LC_NUMERIC
                   COMMAND localedef -i de_DE -f ISO-8859-1 ${locales}/de_DE)
target_sources(test-api PRIVATE ${locales}/de_DE/LC_NUMERIC)
set_source_files_properties(locale.cpp PROPERTIES COMPILE_DEFINITIONS SASL_LOCALES="${locales}")

# It stands in for malloc, as the sanitizers do.
if(NOT SASL_SANITIZE)
  sasl_test(footprint footprint.cpp)
endif()

sasl_test(out-of-memory failing_allocator.cpp out_of_memory.cpp)
foreach(function malloc calloc realloc aligned_alloc free mmap munmap)
  target_link_options(test-out-of-memory PRIVATE LINKER:--wrap=${function})
endforeach()

add_executable(test-c-api c_api.c)
target_link_libraries(test-c-api PRIVATE sasl::sasl)
set_target_properties(test-c-api PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(test-c-api PRIVATE -Wpedantic)
add_test(NAME c-api COMMAND test-c-api)
