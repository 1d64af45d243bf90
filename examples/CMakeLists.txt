cmake_minimum_required(VERSION 3.22)
project(danwa_example LANGUAGES CXX)

find_package(danwa 0.1 REQUIRED)
add_executable(relations relations.cpp)
target_link_libraries(relations PRIVATE danwa::danwa)
