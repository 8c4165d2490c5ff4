kopi_test(catalog_tests SOURCES check_test.cpp deep_test.cpp padded_test.cpp search_test.cpp
                                strength_test.cpp survey_test.cpp verdict_test.cpp
          LIBRARIES kopi_catalog kopi_test_server)
