# `./dev bench` compiles these itself, with clang. This target only tells tools how to read them.
file(GLOB c_programs programs/*.c)
add_library(sasl-bench-programs OBJECT EXCLUDE_FROM_ALL ${c_programs})
set_target_properties(sasl-bench-programs PROPERTIES UNITY_BUILD OFF)

add_subdirectory(host)
