cmake_minimum_required(VERSION 3.16)
project(shoshi_tesseract CXX)

find_package(shoshi 0.1 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(tesseract REQUIRED IMPORTED_TARGET tesseract lept)

add_executable(scan scan.cpp)
target_compile_features(scan PRIVATE cxx_std_17)
target_link_libraries(scan shoshi::shoshi PkgConfig::tesseract)
