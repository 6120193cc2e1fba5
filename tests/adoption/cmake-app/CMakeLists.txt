cmake_minimum_required(VERSION 3.25)
project(app LANGUAGES CXX)

add_subdirectory(${KERNREG_DIR} kernreg EXCLUDE_FROM_ALL)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE kernreg::core)
