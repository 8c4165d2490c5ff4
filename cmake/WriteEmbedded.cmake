# The build step behind kopi_embed: writes FILES into OUTPUT as string literals.
set(entries "")
foreach(path IN LISTS FILES)
  file(RELATIVE_PATH name "${BASE}" "${path}")
  file(SIZE "${path}" size)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"core/support/embedded_file.h\"
namespace kopi::embedded {
std::span<const EmbeddedFile> ${NAME}() {
  static constexpr EmbeddedFile kFiles[] = {\n${entries}  };
  return kFiles;
}
}
")
