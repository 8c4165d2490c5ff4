kopi_test(desk_test SOURCES reviews_test.cpp roles_test.cpp routine_test.cpp
          LIBRARIES kopi_api_fixture)
