find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(danwa_python NB_SUPPRESS_WARNINGS)
danwa_sources(danwa_python src/*.cpp)
set_target_properties(danwa_python PROPERTIES OUTPUT_NAME _core)
target_link_libraries(danwa_python PRIVATE danwa_core)
# With one exported symbol, nothing in the module can clash with another package's libraries, such as torch's.
target_link_options(danwa_python PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(SKBUILD)
  install(TARGETS danwa_python DESTINATION .)
endif()
