# One libFuzzer program for each file here, named fuzz_FILE. tools/fuzz builds and runs them.

# Instrumented code is slow to compile, so in this build the library has only the folders that read input.
get_target_property(sources danwa_core SOURCES)
list(FILTER sources INCLUDE REGEX "^(base|doc|tokenize|formats|structure|bundle)/")
set_property(TARGET danwa_core PROPERTY SOURCES ${sources})

add_custom_target(fuzzers)
file(GLOB files CONFIGURE_DEPENDS *.cpp)
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME_WE)
  add_executable(fuzz_${name} ${file})
  target_include_directories(fuzz_${name} PRIVATE ..)
  target_link_libraries(fuzz_${name} PRIVATE danwa_core)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
