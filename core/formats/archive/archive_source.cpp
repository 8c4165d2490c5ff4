// Several files as one input. Each is read by the source for its own format.

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/formats/archive/zip_file.h"
#include "core/formats/source.h"
#include "core/formats/workbook/workbook.h"
#include "core/text/text.h"

namespace kopi {
namespace {

struct ArchiveMember {
  std::string name;
  std::uint64_t size = 0;
  // What it gives owns the bytes that the Input points to.
  std::function<std::pair<Input, std::shared_ptr<const void>>()> open;
};

// By its name alone, since a README may well show a puzzle as an example.
bool is_no_content(std::string_view path) {
  const std::string lower = lowercase(path);
  const std::string_view name = std::string_view(lower).substr(lower.rfind('/') + 1);
  return name.starts_with("~$") || name.starts_with('.') ||
         is_one_of(name, {"thumbs.db", "desktop.ini"}) ||
         is_one_of(name.substr(0, name.find('.')), {"readme", "license", "licence", "copying"});
}

// The outermost folder of `path` that is the system's, such as ".git/", or nothing.
std::string_view system_folder(std::string_view path) {
  for (const std::string_view folder : split_words(path.substr(0, path.rfind('/') + 1), "/")) {
    if (is_one_of(folder, {"__MACOSX", ".git", ".svn", ".hg", ".ipynb_checkpoints", ".Trashes"}))
      return path.substr(0, folder.data() + folder.size() + 1 - path.data());
  }
  return {};
}

class ArchiveSource final : public PuzzleSource {
 public:
  // `document` is read before the members, which are then its pictures.
  ArchiveSource(std::vector<ArchiveMember> members, ParseOutput& output,
                std::unique_ptr<PuzzleSource> document = nullptr)
      : members_(std::move(members)),
        output_(output),
        outer_(output.part()),
        document_(std::move(document)) {
    for (const ArchiveMember& member : members_) size_ += member.size;
  }

  bool advance() override {
    if (document_ && document_->advance()) return true;
    document_.reset();
    if (next_ == members_.size()) {
      output_.enter(outer_);
      return false;
    }
    bool more = false;
    try {
      more = source_ ? source_->advance() : open(members_[next_]);
    } catch (const NoPuzzleError& error) {
      output_.pass_over_part(error);
    } catch (const LimitError&) {
      throw;
    } catch (const InputError& error) {
      output_.reject(error);
      ++output_.notes().skipped_files;
    }
    if (more) return true;
    source_.reset();
    file_.reset();
    owner_.reset();
    done_ += members_[next_++].size;
    return true;
  }

  double fraction() const override {
    const double within = source_ ? std::max(source_->fraction(), 0.0) : 0;
    const double current = source_ ? within * static_cast<double>(members_[next_].size) : 0;
    return Progress::share(done_ + static_cast<std::uint64_t>(current), size_);
  }

 private:
  bool open(const ArchiveMember& member) {
    const std::string_view folder = system_folder(member.name);
    const std::string name = printable_name(folder.empty() ? member.name : folder);
    output_.enter({outer_.file.empty() ? name : outer_.file + '/' + name});
    output_.report_progress();
    if (!folder.empty() || is_no_content(member.name)) {
      output_.notice_here(
          {"not_content", "passed over: a README, a licence or a file of the system"});
      return false;
    }
    if (member.size == 0) {
      output_.notice_here({"empty_file", "the file is empty, as after a save that failed"},
                          Unread(0));
      return false;
    }
    auto [input, owner] = member.open();
    owner_ = std::move(owner);
    source_ = open_source(file_.emplace(input, output_), output_);
    return true;
  }

  std::vector<ArchiveMember> members_;
  ParseOutput& output_;
  Part outer_;
  std::unique_ptr<PuzzleSource> document_;
  std::size_t next_ = 0;
  std::uint64_t size_ = 0;
  std::uint64_t done_ = 0;
  std::shared_ptr<const void> owner_;
  std::optional<SourceFile> file_;
  std::unique_ptr<PuzzleSource> source_;
};

}  // namespace

std::unique_ptr<PuzzleSource> open_group(const InputFile& group, ParseOutput& output) {
  std::vector<ArchiveMember> members;
  for (const InputFile::Member& member : group.members()) {
    members.push_back({member.name, member.size, [&member] {
                         const std::shared_ptr<const InputFile> file = member.open();
                         return std::pair(Input(*file), file);
                       }});
  }
  return std::make_unique<ArchiveSource>(std::move(members), output);
}

std::unique_ptr<PuzzleSource> open_zip(SourceFile& file, ParseOutput& output) {
  const auto zip = std::make_shared<ZipFile>(file.whole(), output);
  auto document = open_workbook(zip, output);
  std::vector<ArchiveMember> members;
  for (const ZipFile::Item& item : zip->items()) {
    if (document && !item.name.starts_with(kWordPictures)) continue;
    members.push_back({item.name, item.size, [zip, &item] {
                         const std::shared_ptr<ByteSource> bytes = zip->open(item);
                         return std::pair(Input(*bytes, item.size), bytes);
                       }});
  }
  if (document && members.empty()) return document;
  return std::make_unique<ArchiveSource>(std::move(members), output, std::move(document));
}

}  // namespace kopi
