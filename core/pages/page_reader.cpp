#include "core/pages/page_reader.h"

#include <fmt/format.h>

#include <cstring>
#include <filesystem>
#include <utility>
#include <vector>

#include "core/support/error.h"

namespace kopi::pages {
namespace {

// A decoder that a file has taken over must not be able to fill this process's memory.
constexpr MessageLength kLongestMessage = 32 << 20;

std::vector<std::string> command_for(const PageReader::Options& options) {
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
  std::vector<std::string> command{self.parent_path() / "kopi-pages", options.format};
  if (options.pictures) command.emplace_back("pictures");
  return command;
}

}  // namespace

PageReader::PageReader(const File& file, Options options)
    : options_(std::move(options)),
      child_(command_for(options_), {.input = file.descriptor(),
                                     .own_group = true,
                                     .while_reading = [this] { check_on_child(); }}) {}

std::optional<Page> PageReader::next() {
  if (read_ >= total_) return std::nullopt;
  deadline_ = std::chrono::steady_clock::now() + options_.page_time;
  std::optional<std::string> body;
  if (const std::optional<std::string> header = child_.read(sizeof(MessageLength))) {
    MessageLength length = 0;
    std::memcpy(&length, header->data(), sizeof length);
    if (length <= kLongestMessage) body = child_.read(length);
  }
  if (!body) {
    throw InputError(
        fmt::format("the decoder stopped at page {}; the file may be damaged", read_ + 1));
  }
  Page page = parse_message(*body);
  ++read_;
  total_ = page.total;
  return page;
}

void PageReader::check_on_child() const {
  if (options_.while_reading) options_.while_reading();
  if (std::chrono::steady_clock::now() < deadline_) return;
  throw LimitError(fmt::format("page {} took longer to read than the limit of {} seconds",
                               read_ + 1, options_.page_time.count()));
}

}  // namespace kopi::pages
