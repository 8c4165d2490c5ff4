kopi_layer(kopi_store desk_tables.cpp entry_sorter.cpp grid_bytes.cpp history.cpp import_log.cpp
           indexes.cpp janitor.cpp records.cpp seal_tables.cpp store.cpp stored_text.cpp
           timestamp.cpp upgrade.cpp)
target_link_libraries(kopi_store PUBLIC kopi_core kopi_formats kopi_receipt
                      PRIVATE nlohmann_json::nlohmann_json)

# Compiles migrations/<engine>/*.sql into the store, as kopi::embedded::<engine>_migrations().
function(kopi_migrations engine)
  set(directory "${PROJECT_SOURCE_DIR}/migrations/${engine}")
  file(GLOB files CONFIGURE_DEPENDS "${directory}/*.sql")
  kopi_embed(kopi_store ${engine}_migrations BASE "${directory}" FILES ${files})
endfunction()

find_package(SQLite3 3.37 REQUIRED)
target_link_libraries(kopi_store PRIVATE SQLite::SQLite3)
target_sources(
  kopi_store
  PRIVATE sqlite/backup.cpp
          sqlite/bulk_session.cpp
          sqlite/bulk_write.cpp
          sqlite/class_index.cpp
          sqlite/connection.cpp
          sqlite/edit.cpp
          sqlite/entry_block.cpp
          sqlite/entry_table.cpp
          sqlite/inspect.cpp
          sqlite/lock_file.cpp
          sqlite/purge.cpp
          sqlite/reader.cpp
          sqlite/rows.cpp
          sqlite/schema.cpp
          sqlite/single_write.cpp
          sqlite/sqlite_store.cpp)
kopi_migrations(sqlite)

find_package(PostgreSQL REQUIRED)
target_link_libraries(kopi_store PRIVATE PostgreSQL::PostgreSQL)
target_sources(
  kopi_store
  PRIVATE postgres/bulk_change.cpp
          postgres/bulk_write.cpp
          postgres/connection.cpp
          postgres/edit.cpp
          postgres/errors.cpp
          postgres/inspect.cpp
          postgres/key_window.cpp
          postgres/postgres_store.cpp
          postgres/reader.cpp
          postgres/rows.cpp
          postgres/schema.cpp
          postgres/single_write.cpp
          postgres/sweep.cpp
          postgres/url.cpp
          postgres/values.cpp)
kopi_migrations(postgres)
