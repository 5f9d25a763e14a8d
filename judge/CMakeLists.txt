# In the order of dependence: a module may use only those before it.
foreach(module base sandbox compile syntax intake mutate input_format problem check engine explain
    author term report grade exchange store worker net lms web cli)
  add_subdirectory(${module})
endforeach()

if(BUILD_TESTING)
  foreach(suite support mazes e2e browser)
    add_subdirectory(tests/${suite})
  endforeach()
endif()
if(BUILD_TESTING OR JUDGE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
