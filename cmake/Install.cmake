# `cmake --install` and `cpack -G DEB`.

include(GNUInstallDirs)

# The program holds the built-in exercises' answers. The sandbox must show all of /usr/bin, but
# can hide a file in libexec.
set(program_folder ${CMAKE_INSTALL_LIBEXECDIR}/judge)
install(TARGETS judge DESTINATION ${program_folder})
file(RELATIVE_PATH link_target /${CMAKE_INSTALL_BINDIR} /${program_folder}/judge)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/link)
file(CREATE_LINK ${link_target} ${PROJECT_BINARY_DIR}/link/judge SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/link/judge DESTINATION ${CMAKE_INSTALL_BINDIR})
install(FILES judge/cli/completion.bash RENAME judge
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The program writes its own manual page, from the same data as --help.
set(manual ${PROJECT_BINARY_DIR}/judge.1.gz)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:judge>\" manual --lang en COMMAND gzip -9n
  OUTPUT_FILE \"${manual}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The judge authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "judge for programming exercises")
set(CPACK_PACKAGE_DESCRIPTION "Compiles a solution in C++, C, Python or Java, runs it in a sandbox
and says what is wrong. Five maze exercises are built in.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# A package needs the libraries of the system that built it, so its version names that system.
cmake_host_system_information(RESULT system QUERY DISTRIB_ID)
cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_ID)
string(REGEX REPLACE "[^A-Za-z0-9.]" "" CPACK_DEBIAN_PACKAGE_RELEASE "1${system}${release}")
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, libdw-dev, libgmock-dev, libgtest-dev, tzdata")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Gold links a solution sooner, and the certificates are for an LMS.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "binutils-gold, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS binutils-gold)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, default-jdk-headless, bash-completion, catch2, \
doctest-dev, python3-pytest, junit4, junit5")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
