include(GNUInstallDirs)

function(write_launcher path package_parent)
    configure_file(launcher.py.in ${path} @ONLY FILE_PERMISSIONS
        OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

write_launcher(${PROJECT_BINARY_DIR}/bin/ply2plyx ${PROJECT_SOURCE_DIR}/src/tools)

# The installed launcher holds a relative path, so that the tree can be moved.
file(RELATIVE_PATH bin_to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/plyx)
write_launcher(${CMAKE_CURRENT_BINARY_DIR}/installed/ply2plyx ${bin_to_data})
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/installed/ply2plyx TYPE BIN)
install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_DATADIR}/plyx/ply2plyx
    FILES_MATCHING PATTERN "*.py" PATTERN __pycache__ EXCLUDE)
