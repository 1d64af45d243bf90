foreach(name time_encoder time_verb)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE danwa_core)
endforeach()
