#include "files.h"

#include <zlib.h>

#include <algorithm>
#include <filesystem>

#include "core/text/text.h"
#include "support/files.h"

namespace kopi::test {

std::vector<std::uint64_t> Outcome::skipped_lines() const {
  std::vector<std::uint64_t> result(skipped.size());
  std::transform(skipped.begin(), skipped.end(), result.begin(),
                 [](const Skipped& s) { return s.line; });
  return result;
}

std::string spelt(const Advice& advice) {
  return advice.option + '=' + advice.value;
}

Outcome read_from(Input source, const ReadOptions& options, std::size_t most) {
  Outcome outcome;
  PuzzleReader reader(source, options);
  try {
    for (std::vector<Entry> entries; reader.read(entries, most);) {
      EXPECT_LE(entries.size(), most);
      for (const Entry& entry : entries) {
        outcome.grids.push_back(entry.grid.text());
        outcome.lines.push_back(entry.line);
        outcome.entries.push_back(entry);
        outcome.about.push_back(entry.described());
      }
    }
  } catch (const InputError& error) {
    return {.error = error.text(spelt),
            .over_limit = dynamic_cast<const LimitError*>(&error) != nullptr};
  }
  for (const Notice& notice : reader.notes().notices) outcome.notices += notice.text(spelt) + '\n';
  outcome.skipped = reader.notes().skipped;
  return outcome;
}

Outcome read(std::string_view file, const ReadOptions& options) {
  StringSource source(file);
  return read_from(source, options);
}

void expect_read(const std::vector<Readable>& cases, const ReadOptions& options) {
  for (const Readable& each : cases) {
    const Outcome outcome =
        read(each.file.starts_with("PK") ? each.file : filled(each.file), options);
    EXPECT_TRUE(outcome.grids == each.grids)
        << each.file.substr(0, 600) << "\ngave " << outcome.grids.size() << " puzzles "
        << outcome.error;
  }
}

void expect_refused(const std::vector<Refusable>& cases, const ReadOptions& options) {
  for (const Refusable& each : cases) {
    EXPECT_THAT(read(each.file.starts_with("PK") ? each.file : filled(each.file), options).error,
                HasSubstr(each.message))
        << each.file.substr(0, 600);
  }
}

std::string without(std::string_view file, const std::vector<std::uint64_t>& dropped,
                    const ReadOptions& options) {
  StringSource source(file);
  std::string result;
  std::uint64_t expected = 0;
  const auto keep = [&](std::uint64_t index) {
    EXPECT_EQ(index, expected++);
    return std::find(dropped.begin(), dropped.end(), index) == dropped.end();
  };
  filter_puzzles(source, options, keep, [&](std::string_view text) { result += text; });
  return result;
}

std::string sample(std::string_view name) {
  return read_file(source_path("tests/data/formats") / name);
}

Lines samples_with(std::string_view extension) {
  Lines names;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/data/formats"))) {
    if (entry.path().extension() == extension) names.push_back(entry.path().stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

Lines lines_of(std::string_view text) {
  const std::vector<std::string_view> lines = split_words(text, "\r\n");
  return {lines.begin(), lines.end()};
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string result(text);
  while (result.size() < text.size() * times) result += result;
  return result.substr(0, text.size() * times);
}

std::string filled(std::string pattern) {
  pattern = replaced(replaced(replaced(std::move(pattern), "$A", kA), "$B", kB), "$C", kC);
  return replaced(replaced(std::move(pattern), "$a", kSolvedA), "$b", kSolvedB);
}

std::string rows(std::string_view grid, std::string_view pattern) {
  std::string text;
  std::size_t cell = 0;
  for (char row = '1'; cell < grid.size(); ++row) {
    for (const char c : pattern) text += c == 'c' ? grid.at(cell++) : c == '#' ? row : c;
  }
  return text;
}

std::string zeros(const std::string& grid) {
  return replaced(grid, ".", "0");
}

std::string gzipped(std::string_view text) {
  z_stream stream{};
  EXPECT_EQ(deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY), Z_OK);
  std::string input(text);
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(input.data());
  stream.avail_in = input.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

EndlessSource::EndlessSource(std::string head, std::string_view body)
    : pending_(std::move(head)), body_(repeated(body, 16384 / body.size() + 1)) {}

std::size_t EndlessSource::read(std::span<char> buffer) {
  if (pending_.empty()) pending_ = body_;
  const std::size_t count = pending_.copy(buffer.data(), buffer.size());
  pending_.erase(0, count);
  taken += count;
  return count;
}

}  // namespace kopi::test
