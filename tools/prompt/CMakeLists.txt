target_sources(sasl-command PRIVATE
  commands.cpp completion.cpp editor.cpp history.cpp interrupts.cpp prompt.cpp)

# Static, because loading these as shared libraries would slow every start, prompt or no prompt.
find_path(SASL_EDIT_INCLUDE_DIRECTORY histedit.h REQUIRED)
target_include_directories(sasl-command SYSTEM PRIVATE ${SASL_EDIT_INCLUDE_DIRECTORY})
foreach(name edit tinfo bsd md)
  find_library(SASL_LIBRARY_${name} lib${name}.a REQUIRED)
  target_link_libraries(sasl-command PRIVATE ${SASL_LIBRARY_${name}})
endforeach()
