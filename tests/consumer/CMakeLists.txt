# A project of a user's, which .ci/check-packages builds outside the checkout.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(GCLUST_URL)
    include(FetchContent)
    FetchContent_Declare(gclust GIT_REPOSITORY ${GCLUST_URL} GIT_TAG main)
    FetchContent_MakeAvailable(gclust)
else()
    find_package(gclust REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE gclust::gclust)

add_executable(in_memory in_memory.cpp)
target_link_libraries(in_memory PRIVATE gclust::core)
