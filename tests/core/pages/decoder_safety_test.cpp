// Damaged and oversized files, and the confinement of the processes that decode them.

#include <fcntl.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <thread>

#include "book_reading.h"
#include "core/pages/page_reader.h"
#include "drawn_book.h"
#include "support/files.h"
#include "support/process.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string book_file(const std::string& name) {
  return read_file(source_path("tests/data/books") / name);
}

template <typename Error = InputError>
void expect_refusal(const std::string& bytes, const std::string& cause) {
  EXPECT_THAT([&] { read_book(bytes); }, ThrowsMessage<Error>(HasSubstr(cause)));
}

std::string long_book() {
  Random random(1);
  return pdf_of(std::vector(500, drawn_grid(random_puzzle(random), 30, 200)));
}

// kopi-pages, and Poppler's two programs, once they all run.
std::vector<pid_t> decoders_of(pid_t parent) {
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
    std::vector<pid_t> found = descendants(parent);
    if (found.size() == 3) return found;
  }
}

bool all_end(const std::vector<pid_t>& processes) {
  const auto runs = [](pid_t id) {
    std::error_code gone;
    return !std::filesystem::read_symlink(fmt::format("/proc/{}/exe", id), gone).empty();
  };
  for (int tries = 0; tries < 500 && std::ranges::any_of(processes, runs); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return std::ranges::none_of(processes, runs);
}

TEST(BookRefusals, NameTheCause) {
  expect_refusal(book_file("refuse-password.pdf"), "the PDF needs a password");
  expect_refusal(book_file("refuse-no-puzzle.pdf"), "no puzzle was found in the document");
  expect_refusal("%PDF-1.4\nand nothing more", "the PDF is damaged");
  expect_refusal(book_file("dark-screenshot.png").substr(0, 5000), "the PNG is damaged");
  expect_refusal(book_file("scanned-page.jpg").substr(0, 100), "the JPEG is damaged");
  const std::string tiff = book_file("fax.tif");
  expect_refusal(tiff.substr(0, tiff.size() * 3 / 4), "the TIFF is damaged");
}

TEST(BookRefusals, NameTheLimit) {
  expect_refusal<LimitError>(pdf_of(std::vector<std::string>(2001)), "the limit is 2000");
  std::string jpeg = book_file("scanned-page.jpg");
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\xEA\x60\xEA\x60");
  expect_refusal<LimitError>(jpeg, "60000×60000 pixels, and the limit is 120 megapixels");
}

TEST(BookRefusals, HalfAJpegGivesWhatItShowsWithANotice) {
  const std::string jpeg = book_file("scanned-page.jpg");
  const Book book = read_book(jpeg.substr(0, jpeg.size() / 2));
  EXPECT_EQ(book.entries.size(), 2);
  EXPECT_THAT(book.notices(), testing::Contains(HasSubstr("the picture is damaged")));
  EXPECT_FALSE(book.notes.incomplete().empty());
}

// Cuts the file short, or writes zeros or noise over a stretch of it, as a transfer or a disk
// might.
std::string with_damage(std::string bytes, Random& random) {
  const std::size_t at = random() % bytes.size(), kind = random() % 3;
  if (kind == 0) return bytes.substr(0, at);
  const std::size_t end = std::min<std::size_t>(bytes.size(), at + 16 + random() % 500);
  for (std::size_t i = at; i < end; ++i) bytes[i] = static_cast<char>(kind == 1 ? 0 : random());
  return bytes;
}

TEST(BookRefusals, DamageThatPopplerPassesOverIsNoticed) {
  std::string packed = book_file("printed-web-page.pdf");
  packed[packed.find("endstream", packed.find("FlateDecode")) - 3] ^= 1;  // In its checksum.
  Random random(1);
  std::string plain = pdf_of({drawn_grid(random_puzzle(random), 30, 200)});
  const std::size_t last_clue = plain.rfind("BT "), length = plain.rfind("ET") + 2 - last_clue;
  plain.replace(last_clue, length, length, 0);
  for (const std::string& pdf : {packed, plain})
    EXPECT_THAT(read_book(pdf).notices(), testing::Contains(HasSubstr("clues may be missing")));
}

TEST(BookRefusals, AnAnimationIsNamed) {
  using std::string_literals::operator""s;
  expect_refusal("RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\x02\0\0\0\x63\0\0\x63\0\0"s, "is an animation");
  std::string png = book_file("dark-screenshot.png");
  png.insert(png.find("IDAT") - 4,
             "\0\0\0\x08"
             "acTL\0\0\0\x02\0\0\0\0\xf3\x8d\x93\x70"s);
  EXPECT_THAT(read_book(png).notices(), testing::ElementsAre(HasSubstr("only the first frame")));
}

class DamagedFile : public testing::TestWithParam<std::string> {};

TEST_P(DamagedFile, IsWholeRefusedOrIncomplete) {
  const std::string sound = book_file(GetParam());
  const std::vector<Grid> whole =
      read_list(source_path("tests/data/books/" + GetParam() + ".expected"));
  Random random(29);
  int noticed = 0;
  for (int round = 0; round < 8; ++round) {
    try {
      const Book book = read_book(with_damage(sound, random));
      const bool is_complete = book.notes.incomplete().empty();
      noticed += is_complete ? 0 : 1;
      EXPECT_TRUE(!is_complete || std::ranges::equal(book.grids(), whole)) << "round " << round;
    } catch (const InputError&) {
      ++noticed;
    }
  }
  EXPECT_GT(noticed, 0);
}

INSTANTIATE_TEST_SUITE_P(Books, DamagedFile,
                         testing::Values("printed-web-page.pdf", "solo-print.pdf", "scanned.pdf",
                                         "scanned-page.jpg", "dark-screenshot.png", "fax.tif",
                                         "screenshot.webp"));

class Decoders : public testing::Test {
 protected:
  const TempDirectory folder_;
  const std::string path_ = folder_.write("book.pdf", long_book());
  const File file_ = File::open(path_);
};

TEST_F(Decoders, InheritNoSecretAndNoDescriptor) {
  setenv("KOPI_TOKEN", "a-secret", 1);
  const int inheritable = fcntl(file_.descriptor(), F_DUPFD, 100);
  pages::PageReader reader(file_, {.format = "pdf"});
  unsetenv("KOPI_TOKEN");
  reader.next();
  for (const pid_t id : decoders_of(getpid())) {
    EXPECT_THAT(read_file(fmt::format("/proc/{}/environ", id)), Not(HasSubstr("a-secret")));
    EXPECT_FALSE(std::filesystem::exists(fmt::format("/proc/{}/fd/{}", id, inheritable)));
#ifndef KOPI_SANITIZED
    EXPECT_THAT(read_file(fmt::format("/proc/{}/limits", id)),
                testing::ContainsRegex("address space +1073741824 +1073741824"));
#endif
  }
  close(inheritable);
}

TEST_F(Decoders, ACrashIsARefusal) {
  pages::PageReader reader(file_, {.format = "pdf"});
  reader.next();
  kill(decoders_of(getpid())[0], SIGKILL);
  const auto read_on = [&] {
    while (reader.next()) continue;
  };
  EXPECT_THAT(read_on, ThrowsMessage<InputError>(HasSubstr("the decoder stopped at page")));
}

TEST_F(Decoders, AStallIsARefusal) {
  pages::PageReader reader(file_, {.format = "pdf", .page_time = std::chrono::seconds(1)});
  kill(descendants(getpid()).at(0), SIGSTOP);
  EXPECT_THAT([&] { reader.next(); }, ThrowsMessage<LimitError>(HasSubstr("page 1 took longer")));
}

TEST_F(Decoders, EndWhenTheReadIsCancelled) {
  std::vector<pid_t> decoders;
  const Progress cancel([&](const Progress::Step& step) {
    if (step.fraction <= 0) return;
    decoders = decoders_of(getpid());
    throw std::domain_error("cancelled");
  });
  EXPECT_THROW(read_book(read_file(path_), {}, cancel), std::domain_error);
  EXPECT_TRUE(all_end(decoders));
}

TEST_F(Decoders, EndWhenKopiIsKilled) {
  Process kopi({{kopi_program(), "canon", path_}});
  const std::vector<pid_t> decoders = decoders_of(kopi.id());
  kill(decoders[1], SIGSTOP);  // So that it cannot end for want of a reader.
  kopi.signal(SIGKILL);
  EXPECT_TRUE(all_end(decoders));
}

}  // namespace
}  // namespace kopi::test
