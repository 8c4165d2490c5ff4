kopi_test(release_test SOURCES release_test.cpp LIBRARIES kopi_api_fixture)
