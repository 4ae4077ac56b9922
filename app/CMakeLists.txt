find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

gridwright_sources(files_sources files)
add_library(gridwright_files STATIC ${files_sources})
target_include_directories(gridwright_files PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gridwright_files PUBLIC Gridwright::io Qt6::Core)

gridwright_sources(cli_sources cli)
add_executable(gridwright-cli ${cli_sources})
target_link_libraries(gridwright-cli PRIVATE gridwright_files CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(gridwright-cli PRIVATE <nlohmann/json.hpp> <QString>)
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS GRIDWRIGHT_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS -O1)
