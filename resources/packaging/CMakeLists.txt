include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Gridwright)
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/gridwright)

set_property(TARGET gridwright_core PROPERTY EXPORT_NAME core)
set_property(TARGET gridwright_io PROPERTY EXPORT_NAME io)
install(TARGETS gridwright_core gridwright_io EXPORT Gridwright INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/gridwright TYPE INCLUDE FILES_MATCHING PATTERN *.h PATTERN experiments EXCLUDE)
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
command line, and the core library for games to link.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads its plugins and fonts at run time, so no scan of the programs finds them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libpugixml-dev, zlib1g-dev, libzstd-dev")
include(CPack)
