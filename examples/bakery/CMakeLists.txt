cmake_minimum_required(VERSION 3.25)
project(bakery LANGUAGES CXX)

if(NOT TARGET isotick::cli)
  find_package(isotick REQUIRED)
endif()

add_executable(bakery bakery.cpp)
target_link_libraries(bakery PRIVATE isotick::sim isotick::cli)
