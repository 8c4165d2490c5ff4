kopi_test(companions_test SOURCES diagonal_test.cpp latin_test.cpp)
