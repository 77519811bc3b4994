cmake_minimum_required(VERSION 3.25)
project(minimal LANGUAGES CXX)

if(NOT TARGET isotick::cli)
  find_package(isotick REQUIRED)
endif()

add_executable(minimal minimal.cpp)
target_link_libraries(minimal PRIVATE isotick::sim isotick::cli)
