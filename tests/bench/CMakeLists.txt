find_package(benchmark REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS StateMachine)
find_package(PkgConfig REQUIRED)
pkg_check_modules(peers REQUIRED IMPORTED_TARGET lua5.4 libtcod)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)

file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cpp)
foreach(source ${benchmarks})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_include_directories(${name} PRIVATE .. ${PROJECT_SOURCE_DIR})
    # LINK_ONLY keeps the tests' -O1 away from the peers.
    target_link_libraries(${name} PRIVATE $<LINK_ONLY:core_support> Gridwright::io benchmark::benchmark
        PkgConfig::peers Boost::headers Qt6::Scxml Qt6::StateMachine)
endforeach()

add_library(window_support STATIC window/hold.cpp window/main.cpp)
target_link_libraries(window_support PUBLIC editor_support benchmark::benchmark)
target_precompile_headers(window_support REUSE_FROM editor_support)

file(GLOB benchmarks CONFIGURE_DEPENDS window/*_bench.cpp)
foreach(source ${benchmarks})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE window_support)
    target_precompile_headers(${name} REUSE_FROM editor_support)
endforeach()
add_dependencies(file_sweep_bench gridwright-cli)
add_dependencies(import_bench art_bench gridwright-cli)
