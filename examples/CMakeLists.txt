# Three hosts. The scripts beside this file need no building.

add_executable(example-calculator calculator/main.cpp)
add_executable(example-game-loop game_loop/main.cpp)
add_executable(example-c-host c_host/main.c)
foreach(example calculator game-loop c-host)
  target_link_libraries(example-${example} PRIVATE sasl::sasl)
endforeach()

# The game loop's test is test/package/game-loop.sh.
add_test(NAME calculator
         COMMAND sh -c "printf '55 + 38\\n2 +\\nsqrt(16)\\n' | \"$0\"" $<TARGET_FILE:example-calculator>)
set_tests_properties(calculator PROPERTIES PASS_REGULAR_EXPRESSION "^93\n.*error: expected.*\n4\n$")
add_test(NAME c-host COMMAND example-c-host)
set_tests_properties(c-host PROPERTIES
  PASS_REGULAR_EXPRESSION "^total: 27\n.*error: assertion failed: the order is empty")
