kopi_test(text_test SOURCES text_test.cpp LIBRARIES kopi_text)
