include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Gridwright)
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/gridwright)

set_property(TARGET gridwright_core PROPERTY EXPORT_NAME core)
set_property(TARGET gridwright_io PROPERTY EXPORT_NAME io)
install(TARGETS gridwright_core gridwright_io gridwright_c EXPORT Gridwright
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/bindings/c/include/ TYPE INCLUDE)
# The file finds the prefix from its own place, so that `cmake --install --prefix` works.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
    OUTPUT_VARIABLE prefix_from_pc_dir)
configure_file(gridwright.pc.in gridwright.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridwright.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The headers of docs/embedding.md. What they include is installed with them, so that they compile.
set(headers grid/map.h grid/from_costs.h grid/painting.h grid/generators.h grid/pieces.h grid/nearest_cell.h
    search/pathfinder.h search/fields.h search/regions.h search/lines.h search/range.h search/sight.h
    base/portable_math.h time/scheduler.h time/game_loop.h script/program.h script/vm.h script/debug.h
    chart/chart_runner.h scenario/scenario.h scenario/edit.h scenario/piece_edits.h
    scenario/references.h scenario/zones.h scenario/world_builder.h
    world/simulation.h world/timeline.h world/hosted_run.h io/save_game.h io/recording_file.h
    world/agents/agent_inspection.h world/charts/chart_inspection.h
    world/agents/level_inspection.h world/agents/vision.h
    world/systems/sound.h io/scenario_json.h io/scxml.h io/movingai.h io/text_grid.h io/piece_text.h io/sharing.h
    io/levels/load_level.h verify/check.h verify/explore.h verify/kept_runs.h verify/playtest.h io/reports.h
    debug/debugger.h debug/run_inspection.h)
set(installed_headers)
while(headers)
    list(POP_FRONT headers header)
    if(NOT header IN_LIST installed_headers)
        list(APPEND installed_headers ${header})
        set(path ${PROJECT_SOURCE_DIR}/core/gridwright/${header})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
        cmake_path(GET header PARENT_PATH folder)
        install(FILES ${path} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gridwright/${folder})
        file(STRINGS ${path} includes REGEX "^#include <gridwright/")
        list(TRANSFORM includes REPLACE "^#include <gridwright/([^>]*)>.*" "\\1")
        list(APPEND headers ${includes})
    endif()
endwhile()

install(EXPORT Gridwright NAMESPACE Gridwright:: FILE GridwrightTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(GridwrightConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES GridwrightConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/GridwrightConfigVersion.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_SOURCE_DIR}/core/LICENSE DESTINATION ${doc_dir} RENAME LICENSE.core)

if(NOT GRIDWRIGHT_APPS)
    return()
endif()

install(TARGETS gridwright gridwright-cli)
install(FILES gridwright.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
install(FILES gridwright.xml DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/mime/packages)
install(FILES ../icons/gridwright.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
install(DIRECTORY ../scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/gridwright)
install(FILES copyright ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
    DESTINATION ${doc_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${doc_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME gridwright)
set(CPACK_PACKAGE_CONTACT "The Gridwright maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Paint a grid map, compare pathfinders on it, step state machines, look inside
a task scheduler, let agents loose, and rewind all of it. It includes the
command line, and the C++ and C libraries for games to link.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads its plugins and fonts at run time, so no scan of the programs finds them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libpugixml-dev, zlib1g-dev, libzstd-dev")
include(CPack)
