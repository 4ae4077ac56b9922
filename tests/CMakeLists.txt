find_package(Qt6 6.4 REQUIRED COMPONENTS Test Qml Scxml)
find_package(Boost 1.74 REQUIRED)
find_package(pugixml REQUIRED)
# Drop the absolute paths that Qt Test defines for QFINDTESTDATA: they would keep ccache from sharing objects.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_library(test_data STATIC support/data.cpp)
target_include_directories(test_data PUBLIC . ${PROJECT_SOURCE_DIR})
target_link_libraries(test_data PUBLIC Qt6::Core)
target_compile_definitions(test_data PRIVATE GRIDWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Makes one program, GROUP_tests, of each *_test.cpp in and under the folders. CTest runs it once for each of them.
function(gridwright_tests group)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES;HEADERS")
    gridwright_sources(support_sources support/${group})
    add_library(${group}_support STATIC ${support_sources})
    target_link_libraries(${group}_support PUBLIC test_data Qt6::Test ${arg_LIBRARIES})
    target_compile_options(${group}_support PUBLIC ${light_optimisation} $<${gcc_or_clang}:-fPIC>)
    target_precompile_headers(${group}_support PRIVATE <QTest> <QSignalSpy> ${arg_HEADERS})
    gridwright_compile_by_folder(${group}_support)

    list(TRANSFORM arg_FOLDERS APPEND /*_test.cpp)
    file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${arg_FOLDERS})
    add_executable(${group}_tests ${tests} support/test_main.cpp)
    target_link_libraries(${group}_tests PRIVATE ${group}_support)
    target_precompile_headers(${group}_tests REUSE_FROM ${group}_support)
    set_target_properties(${group}_tests PROPERTIES AUTOMOC ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
    foreach(source ${tests})
        cmake_path(GET source STEM name)
        add_test(NAME ${name} COMMAND ${group}_tests ${name})
        set_tests_properties(${name} PROPERTIES LABELS ${group} TIMEOUT 900
            ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8")
    endforeach()
endfunction()

# Makes one program of the gallery's listings, each in a namespace, so that the standard headers are compiled once.
# `listings NAME` runs one of them.
function(gridwright_listings)
    file(GLOB listings CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/patterns/listings/*.cpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${listings})
    foreach(listing ${listings})
        cmake_path(GET listing STEM name)
        string(MAKE_C_IDENTIFIER ${name} space)
        file(STRINGS ${listing} includes REGEX "^#include <")
        list(APPEND headers ${includes})
        string(APPEND programs "namespace ${space} {\n#include \"${name}.cpp\"\n}\n")
        string(APPEND calls "    if (name == \"${name}\") return ${space}::main();\n")
    endforeach()
    list(REMOVE_DUPLICATES headers)
    list(JOIN headers "\n" headers)
    configure_file(support/listings.cpp.in listings.cpp @ONLY)
    add_executable(listings ${CMAKE_CURRENT_BINARY_DIR}/listings.cpp)
    target_include_directories(listings PRIVATE ${PROJECT_SOURCE_DIR}/resources/patterns/listings)
    target_compile_options(listings PRIVATE "$<${gcc_or_clang}:-O0;-Wpedantic>")
endfunction()

gridwright_tests(core FOLDERS core LIBRARIES Gridwright::io gridwright_experiments Qt6::Qml Qt6::Scxml Boost::headers
    pugixml::pugixml Gridwright::c)

if(GRIDWRIGHT_APPS)
    gridwright_tests(cli FOLDERS app/cli app/files fuzz LIBRARIES gridwright_files
        HEADERS <QJsonArray> <QJsonDocument> <QJsonObject> <QTemporaryDir>)
    gridwright_listings()
    add_dependencies(cli_support gridwright-cli listings)
    gridwright_tests(editor FOLDERS widgets app/editor LIBRARIES gridwright_editor HEADERS ${window_headers})

    # Every build compiles the fuzzer's entry points, so that they cannot rot.
    add_library(fuzzer_entries OBJECT fuzz/fuzzer.cpp)
    target_include_directories(fuzzer_entries PRIVATE .)
    target_link_libraries(fuzzer_entries PUBLIC gridwright_files)
    if(GRIDWRIGHT_FUZZ)
        target_sources(fuzzer_entries PRIVATE support/cli/file_trial.cpp)
        add_executable(fuzzer)
        target_link_libraries(fuzzer PRIVATE fuzzer_entries -fsanitize=fuzzer)
    endif()
endif()

if(GRIDWRIGHT_BENCHMARKS)
    add_subdirectory(bench)
endif()
