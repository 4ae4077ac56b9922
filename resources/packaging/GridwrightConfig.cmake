# Gridwright::core needs nothing. Gridwright::io needs pugixml, which only those who link it have to have.
find_package(pugixml QUIET)
include(${CMAKE_CURRENT_LIST_DIR}/GridwrightTargets.cmake)
