kopi_layer(
  kopi_catalog
  candidate.cpp
  catalog.cpp
  check.cpp
  collections.cpp
  cursor.cpp
  dedupe.cpp
  doctor.cpp
  family.cpp
  file_relations.cpp
  import.cpp
  input_file.cpp
  maintenance.cpp
  matcher.cpp
  report.cpp
  scanned_file.cpp
  search.cpp
  stored_class.cpp
  validation.cpp)
target_link_libraries(kopi_catalog PUBLIC kopi_core kopi_formats kopi_store)
target_compile_definitions(kopi_catalog PRIVATE KOPI_VERSION="${PROJECT_VERSION}")
