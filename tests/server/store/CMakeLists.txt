find_package(SQLite3 REQUIRED)
kopi_test(store_tests SOURCES contract_test.cpp contract_bulk_test.cpp contract_edit_test.cpp sqlite_test.cpp
          checkpoint_test.cpp journal_test.cpp LIBRARIES kopi_catalog kopi_test_server SQLite::SQLite3)
