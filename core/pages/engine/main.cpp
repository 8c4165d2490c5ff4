// kopi-pages, the program that PageReader starts. It decodes the file that is its standard input,
// and writes a message (see page.h) for each page:
//
//   pdf_file, picture_files    pixels, and the words of a text layer
//   grid_finder, line_tracing  the ruled tables
//   cell_classifier            what each cell may hold
//   large_numbers              the same for numbers above 9
//   markings, drawn_rules      its regions, extra sets, cages and other signs
//   cell_looks, entries        what a solver has added
//   text_layer, grid_choice    the grid, its doubtful cells and its caption

#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <deque>
#include <future>
#include <new>
#include <system_error>
#include <thread>
#include <vector>

#include "core/pages/engine/annotations.h"
#include "core/pages/engine/decoders.h"
#include "core/pages/engine/page_analysis.h"
#include "core/pages/page.h"
#include "core/support/error.h"
#include "core/support/file.h"

namespace kopi::pages {
namespace {

void lower_limit(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_cur, most);
  if (setrlimit(resource, &limit) != 0) {
    throw std::system_error(errno, std::generic_category(), "setrlimit");
  }
}

// The decoders inherit the limits and the process group.
void confine() {
  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_CPU, 3600);
#ifndef KOPI_SANITIZED  // Sanitizers reserve terabytes of addresses.
  lower_limit(RLIMIT_AS, rlim_t{1} << 30);
#endif
  // The pipe breaks when kopi dies, however it dies. A parent-death signal would come as soon as
  // the thread that started this program ended.
  std::thread([] {
    pollfd output{.fd = STDOUT_FILENO};
    while (poll(&output, 1, -1) <= 0) continue;
    kill(-getpid(), SIGKILL);
  }).detach();
  std::signal(SIGPIPE, SIG_IGN);
  cv::setNumThreads(0);
}

// After `sudo -u kopi kopi import <FILE`, this user can read the file but not open it again.
void make_input_openable() {
  if (access(kInputPath, R_OK) == 0) return;
  const int copy = memfd_create("input", MFD_CLOEXEC);
  for (off_t offset = 0; sendfile(copy, STDIN_FILENO, &offset, 1 << 30) > 0;) continue;
  dup2(copy, STDIN_FILENO);
}

// Analyses pages side by side, and writes their messages in order.
void analyse_pages(const std::string& format, bool with_pictures, File& out) {
  // Only a PDF's pages are sure to be small enough for two to fit in memory.
  const std::size_t at_once = format == "pdf" ? 2 : 1;
  std::vector<CellClassifier> classifiers(at_once);
  std::deque<std::future<std::string>> messages;
  const auto write_all_but = [&](std::size_t count) {
    for (; messages.size() > count; messages.pop_front()) out.write(messages.front().get());
  };
  const auto analyse = [&](const DecodedPage& decoded) {
    CellClassifier& classifier = classifiers[decoded.number % at_once];
    Page page = analyse_page(decoded.pixels, decoded.words, classifier, with_pictures);
    if (!decoded.bare.empty()) {
      page = without_annotations(
          page, analyse_page(decoded.bare, decoded.words, classifier, with_pictures));
    }
    page.number = decoded.number;
    page.total = decoded.total;
    if (decoded.fault) {
      page.notices.push_back(*decoded.fault);
      page.cause = decoded.fault->message;
    }
    return page_message(page);
  };
  const PageSink sink = [&](const DecodedPage& decoded) {
    if (at_once == 1) return out.write(analyse(decoded));
    write_all_but(at_once - 1);
    messages.push_back(std::async(std::launch::async, analyse, decoded));
  };
  format == "pdf" ? decode_pdf(sink) : decode_picture(format, sink);
  write_all_but(0);
}

void read_pages(const std::string& format, bool with_pictures, File& out) {
  const std::string no_memory =
      fault_message(Fault::kLimit, "decoding it needs more than 1 GiB of memory");
  try {
    confine();
    make_input_openable();
    analyse_pages(format, with_pictures, out);
  } catch (const LimitError& error) {
    out.write(fault_message(Fault::kLimit, error.cause()));
  } catch (const InputError& error) {
    out.write(fault_message(Fault::kInput, error.cause()));
  } catch (const std::system_error& error) {
    out.write(fault_message(Fault::kSystem, error.what()));
  } catch (const std::bad_alloc&) {
    out.write(no_memory);
  } catch (const cv::Exception& error) {
    if (error.code != cv::Error::StsNoMem) throw;
    out.write(no_memory);
  }
}

}  // namespace
}  // namespace kopi::pages

int main(int argc, char** argv) try {
  if (argc < 2) {
    fmt::print(stderr, "kopi runs this as: kopi-pages pdf|png|jpeg|... [pictures] <FILE\n");
    return 2;
  }
  kopi::File out = kopi::File::standard_output();
  kopi::pages::read_pages(argv[1], argc > 2, out);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "kopi-pages: {}\n", error.what());
  return 2;
}
