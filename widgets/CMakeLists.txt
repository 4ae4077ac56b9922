find_package(QCustomPlotQt6 REQUIRED)

gridwright_sources(widgets_sources .)
add_library(gridwright_widgets STATIC ${widgets_sources})
target_include_directories(gridwright_widgets PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gridwright_widgets PUBLIC Gridwright::io Qt6::Widgets Qt6::Svg Qt6::PrintSupport
    PRIVATE gridwright_experiments QCustomPlotQt6::QCustomPlotQt6)
target_compile_options(gridwright_widgets PRIVATE ${light_optimisation})
target_precompile_headers(gridwright_widgets PRIVATE ${window_headers})
set_target_properties(gridwright_widgets PROPERTIES AUTOMOC ON)

# The loops over pixels need the vectoriser. GCC 12 crashes if that reads a header precompiled at -O1.
set_source_files_properties(views/map_picture.cpp search/race_layer.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_PRECOMPILE_HEADERS ON)

file(GLOB resource_files CONFIGURE_DEPENDS ../resources/icons/*.svg ../resources/scenarios/*.gridwright)
qt_add_resources(gridwright_widgets resources PREFIX / BASE ../resources FILES ${resource_files})

gridwright_compile_by_folder(gridwright_widgets)
gridwright_compile_together(paths map search benchmark)
gridwright_compile_together(charts chart stepping)
gridwright_compile_together(schedule scheduler time scripts messages)
gridwright_compile_together(agents agent blocks gallery)
