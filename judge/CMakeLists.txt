# In the order of dependence: a module may use only those before it.
add_subdirectory(base)
add_subdirectory(problem)
add_subdirectory(sandbox)
add_subdirectory(compile)
add_subdirectory(check)
add_subdirectory(grade)
add_subdirectory(report)
add_subdirectory(cli)

if(BUILD_TESTING)
  add_subdirectory(testing)
  add_subdirectory(mazes_test)
endif()
