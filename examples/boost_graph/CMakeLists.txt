cmake_minimum_required(VERSION 3.22)
project(cluster LANGUAGES CXX)

find_package(spinodal 0.1 REQUIRED)
find_package(Boost CONFIG REQUIRED)

add_executable(cluster cluster.cpp)
target_link_libraries(cluster PRIVATE spinodal::spinodal Boost::headers)
