# `cmake --install` gives a folder that can be moved: the programs, libdanwa with its headers and
# find_package(danwa), and the models.
include(CMakePackageConfigHelpers)

# A binary looks for models in share/danwa/models above itself, in the build tree too.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/danwa)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models ${PROJECT_BINARY_DIR}/share/danwa/models SYMBOLIC)
set(DANWA_INSTALL_MODELS ${PROJECT_SOURCE_DIR}/models CACHE PATH "The folder of the models to install")

install(TARGETS danwa)
if(SKBUILD)
  set(not_in_wheel PATTERN reader EXCLUDE)  # It is for non-commercial research only.
endif()
install(DIRECTORY ${DANWA_INSTALL_MODELS}/ DESTINATION share/danwa/models ${not_in_wheel})
if(SKBUILD)
  return()  # The prefix is the Python package, and python/ installs the rest.
endif()

if(TARGET danwa-torch)
  install(TARGETS danwa-torch OPTIONAL)
endif()
install(FILES LICENSE TYPE DOC)
install(FILES apps/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME danwa)

# The objects of danwa_core, linked once more. Its libraries stay private, so a user needs none of their headers.
add_library(danwa_shared SHARED $<TARGET_OBJECTS:danwa_core>)
target_link_libraries(danwa_shared PRIVATE danwa_core)
target_compile_features(danwa_shared INTERFACE cxx_std_20)
target_link_options(danwa_shared PRIVATE
  LINKER:--no-undefined LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
set_target_properties(danwa_shared PROPERTIES
  OUTPUT_NAME danwa EXPORT_NAME danwa LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/danwa)
install(TARGETS danwa_shared EXPORT danwa INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/danwa TYPE INCLUDE)
install(EXPORT danwa NAMESPACE danwa:: FILE danwaConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(danwaConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/danwaConfigVersion.cmake DESTINATION ${package_folder})
