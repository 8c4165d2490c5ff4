// Where a format plugs in. A format is a PuzzleSource and a row of the table in formats.cpp. It
// takes its bytes from a SourceFile and puts what it finds into a ParseOutput, both of which
// outlive it. Its faults are InputErrors, which get the output's current part as their place.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "core/formats/parse/parse_output.h"
#include "core/text/text_input.h"

namespace kopi {

// One file of an input, inflated if it is gzip, and within the limit on bytes.
class SourceFile final : ByteSource {
 public:
  SourceFile(Input input, ParseOutput& output);

  // Its first kilobyte, until one of the next two is used. A source uses one of them, not both.
  std::string_view head() { return stream().ahead(1024).substr(0, 1024); }
  TextInput& stream() { return inflated_; }
  // For a format that seeks, or that hands the file to a child process.
  const InputFile& whole();

  // How much of stream() has been read, from 0 to 1; negative if unknown.
  double fraction() const { return Progress::share(raw_.offset(), input_.size); }

 private:
  std::size_t read(std::span<char> buffer) override;

  Input input_;
  ParseOutput& output_;
  std::optional<InputFile::Source> from_file_;
  TextInput raw_;
  std::unique_ptr<ByteSource> gzip_;
  TextInput inflated_{*this};
  std::optional<InputFile> copy_;
};

class PuzzleSource {
 public:
  virtual ~PuzzleSource() = default;

  // Reads a little further, such as one line, row or page; false once all is read.
  virtual bool advance() = 0;

  // How much has been read, from 0 to 1; negative if unknown.
  virtual double fraction() const = 0;
};

inline constexpr std::string_view kWordPictures = "word/media/";  // Their folder in a Word file.

// The source for the format that the file's first bytes show.
std::unique_ptr<PuzzleSource> open_source(SourceFile& file, ParseOutput& output);

// For a folder, or files that were named together.
std::unique_ptr<PuzzleSource> open_group(const InputFile& group, ParseOutput& output);
// For a zip of files, or a workbook, which is one too.
std::unique_ptr<PuzzleSource> open_zip(SourceFile& file, ParseOutput& output);
// For a PDF or a picture. `format` is as PageReader takes it.
std::unique_ptr<PuzzleSource> open_book(SourceFile& file, ParseOutput& output,
                                        const std::string& format);

// True unless open_source() knows the file for something other than text.
bool is_text(SourceFile& file);

}  // namespace kopi
