add_library(kopi_receipt STATIC receipt.cpp time_stamp.cpp tree.cpp)
target_link_libraries(kopi_receipt PUBLIC kopi_core PRIVATE nlohmann_json::nlohmann_json)
kopi_warnings(kopi_receipt)
