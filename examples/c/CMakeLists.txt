cmake_minimum_required(VERSION 3.16)
project(shoshi_examples C CXX)

find_package(shoshi 0.1 REQUIRED)

add_executable(parse parse.c)
target_link_libraries(parse shoshi::shoshi)

add_executable(document document.c)
target_link_libraries(document shoshi::shoshi)

add_executable(bibtex bibtex.cpp)
target_compile_features(bibtex PRIVATE cxx_std_17)
target_link_libraries(bibtex shoshi::static)
