#include "zips.h"

#include <gtest/gtest.h>
#include <zip.h>

#include "support/files.h"

namespace kopi::test {

std::string zipped(const NamedFiles& files, const char* password) {
  const TempDirectory directory;
  zip_t* archive = zip_open(directory.file("a.zip").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, content] : files) {
    zip_source_t* source = zip_source_buffer(archive, content.data(), content.size(), 0);
    const zip_int64_t index = zip_file_add(archive, name.c_str(), source, ZIP_FL_OVERWRITE);
    zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 1);
    if (password != nullptr) zip_file_set_encryption(archive, index, ZIP_EM_AES_128, password);
  }
  EXPECT_EQ(zip_close(archive), 0);
  return read_file(directory.file("a.zip"));
}

std::string xlsx(const std::string& rows, const NamedFiles& more) {
  NamedFiles parts{
      {"xl/workbook.xml", "<workbook><sheets><sheet name='S' r:id='a'/></sheets></workbook>"},
      {"xl/_rels/workbook.xml.rels",
       "<R><Relationship Id='a' Type='x/worksheet' Target='/xl/s.xml'/>"
       "<Relationship Type='x/sharedStrings' Target='t.xml'/>"
       "<Relationship Type='x/styles' Target='styles.xml'/></R>"},
      {"xl/styles.xml", "<s><cellXfs><xf/><xf numFmtId='14'/></cellXfs></s>"},
      {"xl/s.xml", "<x:worksheet><x:sheetData>" + rows + "</x:sheetData></x:worksheet>"}};
  parts.insert(parts.end(), more.begin(), more.end());
  return zipped(parts);
}

std::string ods(const std::string& rows) {
  return zipped({{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
                 {"content.xml", "<d><body><spreadsheet><table name='S'>" + rows +
                                     "</table></spreadsheet></body></d>"}});
}

}  // namespace kopi::test
