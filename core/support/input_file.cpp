#include "core/support/input_file.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "core/support/error.h"

namespace kopi {
namespace {

void read_through(ByteSource& source, const ByteSink& take) {
  std::vector<char> buffer(std::size_t{1} << 18);
  while (const std::size_t count = source.read(buffer)) take({buffer.data(), count});
}

// In the order of their names. Links to folders are not followed, so there is no cycle.
void add_folder(const std::string& folder, const std::string& prefix,
                std::vector<InputFile::Member>& members) {
  const std::size_t first = members.size();
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    // Editors mark open files by hidden links to nothing.
    if (!entry.exists() && !entry.path().filename().string().starts_with('.'))
      throw InputError("it is a link to a file that is not there",
                       {.part = {entry.path().string()}});
    if (!entry.is_regular_file()) continue;
    if (members.size() == kMaxFiles) {
      throw LimitError("over the limit of " + std::to_string(kMaxFiles) + " files in one input");
    }
    members.push_back({prefix + entry.path().lexically_relative(folder).string(), entry.file_size(),
                       [path = entry.path().string()] {
                         return std::make_shared<InputFile>(InputFile::open(path));
                       }});
  }
  std::sort(members.begin() + first, members.end(),
            [](const auto& a, const auto& b) { return a.name < b.name; });
}

bool is_folder(const std::string& path) {
  std::error_code left_to_open;
  return path != "-" && std::filesystem::is_directory(path, left_to_open);
}

}  // namespace

InputFile::InputFile() : file_(File::temporary()) {}

InputFile::InputFile(File file, std::uint64_t size) : file_(std::move(file)), size_(size) {}

InputFile::InputFile(std::vector<Member> members) : members_(std::move(members)) {
  for (const Member& member : members_) size_ += member.size;
}

InputFile::Member InputFile::Member::of(std::string name, InputFile file) {
  auto shared = std::make_shared<const InputFile>(std::move(file));
  return {std::move(name), shared->size(), [shared] { return shared; }};
}

InputFile InputFile::open(const std::string& path) {
  if (is_folder(path)) {
    std::vector<Member> members;
    add_folder(path, "", members);
    return InputFile(std::move(members));
  }
  File file = File::open(path);
  if (const std::optional<std::uint64_t> size = file.size()) return {std::move(file), *size};
  return copy_of(file);
}

InputFile InputFile::open_all(const std::vector<std::string>& paths) {
  if (paths.size() == 1) return open(paths[0]);
  std::vector<Member> members;
  const std::vector<std::string> names = short_names(paths);
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const std::string& path = paths[i];
    const std::size_t first = members.size();
    if (is_folder(path)) {
      add_folder(path, names[i] + '/', members);
    } else {
      members.push_back(Member::of(names[i], open(path)));
      if (path != "-" && std::filesystem::is_regular_file(path))
        members.back().open = [path] { return std::make_shared<InputFile>(open(path)); };
    }
    for (Member& member : std::span(members).subspan(first))
      member.folders = path.substr(0, path.rfind(names[i]));
  }
  return InputFile(std::move(members));
}

InputFile InputFile::copy_of(ByteSource& source) {
  InputFile copy;
  read_through(source, [&](std::string_view bytes) { copy.append(bytes); });
  return copy;
}

void InputFile::append(std::string_view bytes) {
  file_.value().write(bytes);
  size_ += bytes.size();
}

Digest InputFile::sha256() const {
  Sha256 hasher;
  for (const Member& member : members_) {
    const Digest digest = member.open()->sha256();
    hasher.update(member.folders + member.name + '\0');
    hasher.update({reinterpret_cast<const char*>(digest.data()), digest.size()});
  }
  if (is_group()) return hasher.finish();
  Source source(*this);
  read_through(source, [&](std::string_view bytes) { hasher.update(bytes); });
  return hasher.finish();
}

std::size_t InputFile::Source::read(std::span<char> buffer) {
  // What is appended to a file after it was opened is not part of what was hashed.
  const std::size_t wanted = std::min<std::uint64_t>(buffer.size(), input_.size_ - offset_);
  const std::size_t count = input_.file().read_at(offset_, buffer.first(wanted));
  offset_ += count;
  return count;
}

std::vector<std::string> short_names(const std::vector<std::string>& paths) {
  std::vector<std::string> names(paths.size());
  std::map<std::string, std::set<std::string>> named;
  for (bool grew = true; std::exchange(grew, false);) {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const std::string path = paths[i].substr(0, paths[i].find_last_not_of('/') + 1);
      if (names[i] == path || (!names[i].empty() && named[names[i]].size() < 2)) continue;
      const std::size_t before = path.size() - names[i].size();
      names[i] = path.substr(before < 2 ? 0 : path.rfind('/', before - 2) + 1);
      named[names[i]].insert(path);
      grew = true;
    }
  }
  return names;
}

}  // namespace kopi
