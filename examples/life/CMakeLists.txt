cmake_minimum_required(VERSION 3.25)
project(life LANGUAGES CXX)

if(NOT TARGET isotick::cli)
  find_package(isotick REQUIRED)
endif()

add_executable(life life.cpp)
target_link_libraries(life PRIVATE isotick::cli)
