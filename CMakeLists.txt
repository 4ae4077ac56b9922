cmake_minimum_required(VERSION 3.25)
project(Gridwright VERSION 0.2.0 DESCRIPTION "A workbench for game logic" LANGUAGES CXX)

option(GRIDWRIGHT_APPS "Build the editor and the command line, which need Qt" ${PROJECT_IS_TOP_LEVEL})
option(GRIDWRIGHT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GRIDWRIGHT_BENCHMARKS "Build the benchmarks, which need the peer libraries" OFF)
option(GRIDWRIGHT_FUZZ "Link the fuzzer with libFuzzer, which needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Fused multiply-add rounds differently, so a run would depend on the processor and the build type.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)

find_program(CCACHE ccache)
if(CCACHE AND PROJECT_IS_TOP_LEVEL)
    # These settings let ccache serve precompiled headers, and share objects between checkouts.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

# Collects the sources in and under the given folders: a folder is a module, so no list repeats it.
function(gridwright_sources result)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sources)
    list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${sources} ${headers})
    set(${result} ${files} PARENT_SCOPE)
endfunction()

add_subdirectory(core)

if(GRIDWRIGHT_APPS)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport)
    add_subdirectory(widgets)
    add_subdirectory(app)
endif()

if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(resources/packaging)
endif()

if(GRIDWRIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
