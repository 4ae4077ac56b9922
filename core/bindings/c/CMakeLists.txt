# For a plugin that holds the whole library, as the Python module and the Godot addon do.
file(GLOB c_sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(gridwright_c_static STATIC ${c_sources})
target_include_directories(gridwright_c_static PUBLIC include)
target_link_libraries(gridwright_c_static PRIVATE Gridwright::io Threads::Threads)
set_target_properties(gridwright_c_static PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
configure_file(version.h.in version.h @ONLY)
target_include_directories(gridwright_c_static PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# A plugin exports none of our names, and needs no library that a player may lack.
if(MINGW)
    target_link_options(gridwright_c_static INTERFACE -static LINKER:--exclude-libs,ALL)
elseif(UNIX AND NOT APPLE)
    target_link_options(gridwright_c_static INTERFACE LINKER:--exclude-libs,ALL LINKER:--as-needed)
endif()

add_library(gridwright_c SHARED $<TARGET_OBJECTS:gridwright_c_static>)
add_library(Gridwright::c ALIAS gridwright_c)
target_include_directories(gridwright_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(gridwright_c PRIVATE Gridwright::io Threads::Threads)
set_target_properties(gridwright_c PROPERTIES OUTPUT_NAME gridwright EXPORT_NAME c LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Only the functions of the header are exported.
if(WIN32)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/gridwright/gridwright.h)
    file(READ include/gridwright/gridwright.h header)
    string(REGEX MATCHALL "\nGW_API [^(]*" functions "${header}")
    list(TRANSFORM functions REPLACE ".* " "")
    list(JOIN functions "\n" functions)
    file(CONFIGURE OUTPUT gridwright.def CONTENT "EXPORTS\n${functions}\n")
    target_sources(gridwright_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/gridwright.def)
    target_link_options(gridwright_c PRIVATE $<$<BOOL:${MINGW}>:-static>)
    set_target_properties(gridwright_c PROPERTIES PREFIX "")
elseif(APPLE)
    target_link_options(gridwright_c PRIVATE LINKER:-exported_symbol,_gw_*)
else()
    file(CONFIGURE OUTPUT gridwright.map CONTENT "{ global: gw_*; local: *; };\n")
    target_link_options(gridwright_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/gridwright.map
        LINKER:--as-needed)
endif()
