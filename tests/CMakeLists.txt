find_package(Qt6 6.4 REQUIRED COMPONENTS Test Qml Scxml)
find_package(Boost 1.74 REQUIRED)
# Drop the absolute paths that Qt Test defines for QFINDTESTDATA: they would keep ccache from sharing objects.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# Makes a test program of each *_test.cpp in and under the folders. They share one precompiled header.
function(gridwright_tests group)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES;HEADERS")
    gridwright_sources(support_sources support/${group})
    add_library(${group}_support STATIC support/data.cpp ${support_sources})
    target_include_directories(${group}_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${group}_support PUBLIC Qt6::Test ${arg_LIBRARIES})
    target_compile_options(${group}_support PUBLIC -O1 -fPIC) # Tests compile in half the time so.
    target_precompile_headers(${group}_support PRIVATE <QTest> <QSignalSpy> ${arg_HEADERS})

    list(TRANSFORM arg_FOLDERS APPEND /*_test.cpp)
    file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${arg_FOLDERS})
    foreach(source ${tests})
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE ${group}_support)
        target_precompile_headers(${name} REUSE_FROM ${group}_support)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES LABELS ${group} TIMEOUT 900
            ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8")
    endforeach()
endfunction()

set_source_files_properties(support/data.cpp PROPERTIES
    COMPILE_DEFINITIONS GRIDWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

gridwright_tests(core FOLDERS core LIBRARIES Gridwright::io gridwright_experiments Qt6::Qml Qt6::Scxml Boost::headers)

if(GRIDWRIGHT_APPS)
    gridwright_tests(cli FOLDERS app/cli app/files fuzz LIBRARIES gridwright_files
        HEADERS <QJsonArray> <QJsonDocument> <QJsonObject> <QTemporaryDir>)
    add_dependencies(cli_support gridwright-cli)
    gridwright_tests(editor FOLDERS widgets app/editor LIBRARIES gridwright_editor HEADERS <QtWidgets>)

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
