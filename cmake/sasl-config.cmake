include(CMakeFindDependencyMacro)
# The libraries are C++, so even a host in C needs that linker.
enable_language(CXX)
find_dependency(Threads)
# Where /lib is a link to /usr/lib, the headers are beside the real folder only.
get_filename_component(sasl_targets ${CMAKE_CURRENT_LIST_DIR}/sasl-targets.cmake REALPATH)
include(${sasl_targets})
unset(sasl_targets)
