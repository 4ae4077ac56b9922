cmake_minimum_required(VERSION 3.25)
project(ExampleGame LANGUAGES CXX)

set(GRIDWRIGHT_REPOSITORY "" CACHE STRING "A git URL to build Gridwright from, in place of the installed package")
if(GRIDWRIGHT_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(Gridwright GIT_REPOSITORY ${GRIDWRIGHT_REPOSITORY} GIT_TAG HEAD)
    FetchContent_MakeAvailable(Gridwright)
else()
    find_package(Gridwright 0.1 REQUIRED)
endif()

add_executable(example-game main.cpp)
target_link_libraries(example-game PRIVATE Gridwright::core Gridwright::io)
