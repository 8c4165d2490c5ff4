kopi_test(receipt_test SOURCES tree_test.cpp LIBRARIES kopi_receipt)
