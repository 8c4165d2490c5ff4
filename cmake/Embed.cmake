# Compiles files into `target`. It gains
#   std::span<const kopi::EmbeddedFile> kopi::embedded::<name>();
# which lists FILES in the order given, each named by its path below BASE.
function(kopi_embed target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" BASE FILES)
  set(output "${PROJECT_BINARY_DIR}/embedded/${name}.cpp")
  set(script "${PROJECT_SOURCE_DIR}/cmake/WriteEmbedded.cmake")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DBASE=${arg_BASE}" "-DFILES=${arg_FILES}"
            "-DOUTPUT=${output}" -P "${script}"
    DEPENDS ${arg_FILES} "${script}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
  set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
