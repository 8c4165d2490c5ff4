// A zip archive, read by libzip. Entries are only ever streamed, so their names never become paths.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/parse/parse_output.h"

struct zip;

namespace kopi {

class ZipFile {
 public:
  struct Item {
    std::string name;
    std::uint64_t size = 0;  // Inflated.
    std::uint64_t index = 0;
  };

  // Refuses a password, and an archive that says it is over a limit, before it inflates anything.
  ZipFile(const InputFile& file, ParseOutput& output);
  ~ZipFile();
  ZipFile(const ZipFile&) = delete;
  ZipFile& operator=(const ZipFile&) = delete;

  // The files, in the order of their names.
  const std::vector<Item>& items() const { return items_; }
  // In any case, as the names of an office document's parts are meant.
  const Item* find(std::string_view name) const;

  // It must not outlive this.
  std::unique_ptr<ByteSource> open(const Item& item);
  // The share of the inflated bytes that has been read.
  double fraction() const { return Progress::share(read_, size_); }

  // Counts `bytes` towards the limit on what an input may inflate to.
  void charge(std::uint64_t bytes);

 private:
  class Stream;

  ParseOutput& output_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::vector<Item> items_;
  std::map<std::string, const Item*> by_name_;
  std::uint64_t size_ = 0;
  std::uint64_t read_ = 0;
};

}  // namespace kopi
