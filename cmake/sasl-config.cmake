include(CMakeFindDependencyMacro)
# The libraries are C++, so even a host in C needs that linker.
enable_language(CXX)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/sasl-targets.cmake)
