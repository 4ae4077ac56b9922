# Gridwright::core and Gridwright::c need nothing. Gridwright::io needs these, so they are required only of its users.
find_package(pugixml QUIET)
find_package(ZLIB QUIET)
find_package(zstd QUIET)
include(${CMAKE_CURRENT_LIST_DIR}/GridwrightTargets.cmake)
