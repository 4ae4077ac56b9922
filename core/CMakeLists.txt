gridwright_sources(core_sources gridwright)
list(FILTER core_sources EXCLUDE REGEX "/core/gridwright/(io|experiments)/")
add_library(gridwright_core STATIC ${core_sources})
add_library(Gridwright::core ALIAS gridwright_core)
target_include_directories(gridwright_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
# A game's copy of an inline function could replace ours, so it has to round as ours does.
target_compile_options(gridwright_core INTERFACE -ffp-contract=off)
target_compile_features(gridwright_core PUBLIC cxx_std_20)

# The loops over cells need the vectoriser. Elsewhere -O3 only costs build time.
gridwright_sources(cell_sources gridwright/grid gridwright/search)
set_source_files_properties(${cell_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
gridwright_sources(io_sources gridwright/io)
add_library(gridwright_io STATIC ${io_sources})
add_library(Gridwright::io ALIAS gridwright_io)
target_link_libraries(gridwright_io PUBLIC Gridwright::core
    PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml)

set_target_properties(gridwright_core gridwright_io PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(gridwright_core PRIVATE -fno-semantic-interposition)

# Only the pattern gallery links this, so a game never builds it, and it is not installed.
find_package(Threads REQUIRED)
gridwright_sources(experiment_sources gridwright/experiments)
add_library(gridwright_experiments STATIC EXCLUDE_FROM_ALL ${experiment_sources})
target_link_libraries(gridwright_experiments PUBLIC Gridwright::core PRIVATE Threads::Threads)
set_target_properties(gridwright_experiments PROPERTIES POSITION_INDEPENDENT_CODE ON)
