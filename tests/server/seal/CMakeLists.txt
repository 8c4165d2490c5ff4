kopi_test(seal_test SOURCES seal_test.cpp LIBRARIES kopi_api_fixture)
