# `cmake --install`, and the Debian package that `cpack` makes. What refute puts into users' programs
# is embedded in it, so it needs no other file.
include(GNUInstallDirs)

add_subdirectory(driver/cli/manual)
set(manual ${PROJECT_BINARY_DIR}/driver/cli/manual)
set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS refute)
install(FILES ${manual}/refute.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/refute.bash DESTINATION ${share}/bash-completion/completions RENAME refute)
# Debian's zsh looks in the first under /usr, and in the second under /usr/local.
install(FILES ${manual}/_refute DESTINATION ${share}/zsh/vendor-completions)
install(FILES ${manual}/_refute DESTINATION ${share}/zsh/site-functions)
install(PROGRAMS scripts/cluster.sh scripts/cluster_shard.sh DESTINATION ${share}/refute)
install(FILES scripts/deps.sh DESTINATION ${share}/refute)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN refute-out EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The refute authors")
set(CPACK_PACKAGE_DESCRIPTION
    "refute runs an unmodified contest solution against a reference on many generated
inputs, shrinks the first failure to a small valid input, and explains it.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# g++ brings the static libraries of the snapshot engine, and the sanitizers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "pypy3, default-jdk-headless, kotlin, rustc, golang-go, nodejs, mono-mcs, parallel")
include(CPack)
