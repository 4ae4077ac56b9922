find_package(CLI11 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)

gridwright_sources(files_sources files)
add_library(gridwright_files STATIC ${files_sources})
target_include_directories(gridwright_files PUBLIC ${PROJECT_SOURCE_DIR})
# Qt6::Gui is here for QImage alone, which needs no display.
target_link_libraries(gridwright_files PUBLIC Gridwright::io gridwright_experiments Qt6::Gui
    PRIVATE yaml-cpp pugixml::pugixml)

# The gallery's entries, and each source file that they name. Editing one of those only packs them again, and relinks.
file(GLOB gallery_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/patterns/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${gallery_files})
foreach(entries ${gallery_files})
    file(READ ${entries} text)
    string(REGEX MATCHALL "\"path\": \"[^\"]+" paths "${text}")
    list(TRANSFORM paths REPLACE "\"path\": \"" ${PROJECT_SOURCE_DIR}/)
    list(APPEND gallery_files ${paths})
endforeach()
list(REMOVE_DUPLICATES gallery_files)
file(GLOB listing_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/patterns/listings/*.cpp
    ${PROJECT_SOURCE_DIR}/resources/patterns/listings/*.txt)
file(GLOB_RECURSE lesson_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/lessons/*.json)
qt_add_resources(gridwright_files gallery PREFIX /project BASE ${PROJECT_SOURCE_DIR}
    FILES ${gallery_files} ${listing_files} ${lesson_files})

gridwright_sources(cli_sources cli)
add_executable(gridwright-cli ${cli_sources})
target_link_libraries(gridwright-cli PRIVATE gridwright_files CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_options(gridwright-cli PRIVATE ${light_optimisation})
# CLI11 is slow to compile, and this also keeps it out of the folder's unit.
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS GRIDWRIGHT_VERSION="${PROJECT_VERSION}")

gridwright_sources(editor_sources editor)
list(FILTER editor_sources EXCLUDE REGEX "/main.cpp$")
add_library(gridwright_editor STATIC ${editor_sources})
target_link_libraries(gridwright_editor PUBLIC gridwright_widgets gridwright_files)
target_compile_options(gridwright_editor PRIVATE ${light_optimisation})
target_precompile_headers(gridwright_editor REUSE_FROM gridwright_widgets)
set_target_properties(gridwright_editor PROPERTIES AUTOMOC ON)

add_executable(gridwright editor/main.cpp)
target_link_libraries(gridwright PRIVATE gridwright_editor)
target_compile_definitions(gridwright PRIVATE GRIDWRIGHT_VERSION="${PROJECT_VERSION}")

gridwright_compile_by_folder(gridwright_files gridwright-cli gridwright_editor)
