# A host outside the checkout. It finds an installed SASL, or fetches the one at SASL_URL.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)

add_executable(host main.cpp)

if(SASL_URL)
  include(FetchContent)
  FetchContent_Declare(sasl GIT_REPOSITORY ${SASL_URL} GIT_TAG ${SASL_TAG})
  FetchContent_MakeAvailable(sasl)
  target_link_libraries(host PRIVATE sasl::sasl)
else()
  find_package(sasl 0.1 REQUIRED)
  target_link_libraries(host PRIVATE sasl::sasl)
endif()
