kopi_test(
  operations_test
  SOURCES access_test.cpp clients_test.cpp durability_test.cpp lifecycle_test.cpp
          limits_test.cpp load_test.cpp monitoring_test.cpp revising_kill_test.cpp waiting_test.cpp
          writer.cpp
  LIBRARIES kopi_api_fixture)
string(COMPARE NOTEQUAL "${KOPI_SANITIZE}" "" sanitized)
target_compile_definitions(operations_test PRIVATE KOPI_SANITIZED=${sanitized})
