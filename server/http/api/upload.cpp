#include "http/api/upload.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

#include "core/text/text.h"

namespace kopi::http {
namespace {

std::shared_ptr<const InputFile> copy_range(const File& spool, std::uint64_t from,
                                            std::uint64_t to) {
  auto copy = std::make_shared<InputFile>();
  std::vector<char> buffer(std::min<std::uint64_t>(to - from, 1 << 18));
  for (; from < to; from += buffer.size()) {
    buffer.resize(std::min<std::uint64_t>(to - from, buffer.size()));
    copy->append({buffer.data(), spool.read_at(from, buffer)});
  }
  return copy;
}

}  // namespace

void Upload::begin_file(std::string_view name) {
  if (starts_.size() == kMaxFormFiles) {
    throw LimitError(
        fmt::format("the form is over the limit of {} files; zip them", kMaxFormFiles));
  }
  // Some clients send a whole local path, which a report must not pass on to strangers.
  if (name.starts_with('/') || name.starts_with('\\') || name.find(':') == 1)
    name.remove_prefix(name.find_last_of("/\\") + 1);
  starts_.push_back({printable_name(name), spool_.size()});
  if (names_.emplace(name).second) return;
  throw InputError(fmt::format(
      "the form has {} twice; rename one file, so that they can be told apart", excerpt(name)));
}

std::string Upload::name() const {
  return starts_.size() == 1 ? starts_[0].name : fmt::format("{} files", starts_.size());
}

InputFile Upload::finish() && {
  if (starts_.size() <= 1) return std::move(spool_);
  const auto spool = std::make_shared<const InputFile>(std::move(spool_));
  std::vector<InputFile::Member> members;
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    const std::uint64_t from = starts_[i].offset;
    const std::uint64_t to = i + 1 < starts_.size() ? starts_[i + 1].offset : spool->size();
    members.push_back(
        {starts_[i].name, to - from, [=] { return copy_range(spool->file(), from, to); }});
  }
  return InputFile(std::move(members));
}

}  // namespace kopi::http
