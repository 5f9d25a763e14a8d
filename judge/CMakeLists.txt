# In the order of dependence: a module may use only those before it.
add_subdirectory(base)
add_subdirectory(sandbox)

if(BUILD_TESTING)
  add_subdirectory(testing)
endif()
