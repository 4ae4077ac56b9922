set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)

# The loops over cells need the vectoriser.
gridwright_sources(cell_sources gridwright/grid gridwright/search)
add_library(gridwright_cells OBJECT ${cell_sources})
target_include_directories(gridwright_cells PRIVATE .)
target_compile_options(gridwright_cells PRIVATE ${full_optimisation})

gridwright_sources(core_sources gridwright)
list(FILTER core_sources EXCLUDE REGEX "/core/gridwright/(grid|search|io|experiments)/")
add_library(gridwright_core STATIC ${core_sources} $<TARGET_OBJECTS:gridwright_cells>)
add_library(Gridwright::core ALIAS gridwright_core)
target_include_directories(gridwright_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
# A game's copy of an inline function could replace ours, so it has to round as ours does.
target_compile_options(gridwright_core INTERFACE ${strict_rounding})
target_compile_features(gridwright_core PUBLIC cxx_std_20)

find_package(nlohmann_json 3.11 REQUIRED)
if(CMAKE_CROSSCOMPILING)
    # Its headers suit any target, but may lie among the host's own, which do not.
    get_target_property(json_folders nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
    list(GET json_folders 0 json_folder)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/json)
    file(CREATE_LINK ${json_folder}/nlohmann ${CMAKE_CURRENT_BINARY_DIR}/json/nlohmann SYMBOLIC)
    set_property(TARGET nlohmann_json::nlohmann_json PROPERTY INTERFACE_INCLUDE_DIRECTORIES
        ${CMAKE_CURRENT_BINARY_DIR}/json)
endif()
find_package(ZLIB REQUIRED)
gridwright_sources(io_sources gridwright/io)
if(GRIDWRIGHT_LEVELS)
    find_package(pugixml REQUIRED)
    find_package(zstd REQUIRED)
    set(level_libraries pugixml::pugixml zstd::libzstd_shared)
else()
    list(FILTER io_sources EXCLUDE REGEX "/core/gridwright/io/levels/")
endif()
add_library(gridwright_io STATIC ${io_sources})
add_library(Gridwright::io ALIAS gridwright_io)
target_link_libraries(gridwright_io PUBLIC Gridwright::core
    PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ZLIB::ZLIB ${level_libraries})

# Only the pattern gallery links this, so a game never builds it, and it is not installed.
find_package(Threads REQUIRED)
gridwright_sources(experiment_sources gridwright/experiments)
add_library(gridwright_experiments STATIC EXCLUDE_FROM_ALL ${experiment_sources})
target_link_libraries(gridwright_experiments PUBLIC Gridwright::core PRIVATE Threads::Threads)

target_precompile_headers(gridwright_core PRIVATE <algorithm> <charconv> <chrono> <cmath> <deque> <functional> <map>
    <memory> <optional> <ranges> <set> <span> <string> <unordered_map> <variant> <vector>)
foreach(target gridwright_io gridwright_experiments)
    target_precompile_headers(${target} REUSE_FROM gridwright_core)
endforeach()
gridwright_compile_by_folder(gridwright_cells gridwright_core gridwright_io gridwright_experiments)
gridwright_compile_together(grid gridwright/grid gridwright/search/common)
gridwright_compile_together(chart_running gridwright/chart)
gridwright_compile_together(chart_authoring gridwright/chart/model gridwright/chart/layout gridwright/chart/editing
    gridwright/chart/check)
gridwright_compile_together(systems gridwright/world/brains gridwright/world/actions gridwright/world/systems
    gridwright/world/bindings)
gridwright_compile_together(reading gridwright/world/agents gridwright/world/charts gridwright/debug)
gridwright_compile_together(verifying gridwright/verify)
gridwright_compile_together(language gridwright/script/text gridwright/script/bytecode gridwright/script/compiler
    gridwright/script/library)
gridwright_compile_together(interpreter gridwright/script/heap gridwright/script/runtime)

# A game that takes the sources builds only the libraries that it links.
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(bindings)
else()
    add_subdirectory(bindings EXCLUDE_FROM_ALL)
endif()
