cmake_minimum_required(VERSION 4.4)
project(cluster LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(spinodal REQUIRED)
find_package(Boost CONFIG REQUIRED)

add_executable(cluster cluster.cpp)
target_link_libraries(cluster PRIVATE spinodal::spinodal Boost::headers)
