find_package(PostgreSQL REQUIRED)
kopi_test(
  postgres_tests
  SOURCES concurrency_test.cpp database_test.cpp outage_test.cpp servers_test.cpp url_test.cpp
  LIBRARIES kopi_api_fixture kopi_catalog PostgreSQL::PostgreSQL)
target_include_directories(postgres_tests PRIVATE ../store)
