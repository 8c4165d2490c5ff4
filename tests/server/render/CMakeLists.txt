kopi_test(render_test SOURCES html_report_test.cpp json_writer_test.cpp step_words_test.cpp
          LIBRARIES kopi_render nlohmann_json::nlohmann_json)
