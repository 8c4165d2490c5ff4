#include <fmt/format.h>

#include <cstdlib>

#include "cli/commands.h"
#include "cli/serve_command.h"
#include "core/receipt/receipt.h"
#include "http/server.h"
#include "render/json/seals.h"
#include "render/words/phrases.h"

namespace kopi::cli {
namespace {

std::string or_variable(const std::optional<std::string>& given, const char* variable) {
  const char* value = std::getenv(variable);
  return given.value_or(value == nullptr ? "" : value);
}

std::string certificates_path(const Arguments& arguments) {
  std::string path = or_variable(arguments.seal.ca, "KOPI_TSA_CA");
  if (path.empty()) throw InputError("name the certificates to trust with --ca or KOPI_TSA_CA");
  return path;
}

std::string seal_line(const Seal& seal) {
  return fmt::format("{}  {}  {}  root {}  size {}\n", seal.id, rfc3339(seal.stamp.time),
                     render::printable(seal.stamp.authority), to_hex(seal.stamp.root), seal.size);
}

void say_left_out(std::uint64_t count, Console& console) {
  if (count == 0) return;
  console.incomplete = true;
  console.say(fmt::format("left out {} changed outside kopi since a seal; see `kopi doctor`",
                          render::counted(count, "record that was", "records that were")));
}

}  // namespace

void run_seal(const Arguments& arguments, Console& console) {
  const Arguments::Sealing& asked = arguments.seal;
  const std::string& name = arguments.collection.value();
  Catalog catalog = existing_catalog(arguments);
  if (asked.request) {
    // First, so that a path that cannot be written leaves the last request in force.
    File file = *asked.request == "-" ? File::standard_output() : File::create(*asked.request);
    const SealRequest request = catalog.sealing().request(name, console.progress());
    file.write(request.bytes);
    console.say("have an authority answer the request, and give its reply to --reply");
    return say_left_out(request.left_out, console);
  }
  Sealed sealed;
  if (asked.reply) {
    sealed =
        catalog.sealing().accept(name, read_small_file(*asked.reply),
                                 read_certificates(certificates_path(arguments)), local_user());
  } else {
    const std::string url = or_variable(asked.tsa, "KOPI_TSA");
    if (url.empty()) throw InputError("name an authority with --tsa or KOPI_TSA, or use --request");
    http::AuthorityOptions options{url, certificates_path(arguments)};
    if (const std::string seconds = or_variable(asked.timeout, "KOPI_TSA_TIMEOUT");
        !seconds.empty())
      options.timeout = parse_seconds(seconds);
    const Authority authority = http::authority_at(options);
    Console::catch_interrupts();
    sealed = catalog.sealing().seal(name, authority, console.progress(), local_user());
  }
  console.print(arguments.format == "json" ? render::json(sealed) + '\n' : seal_line(sealed.seal));
  say_left_out(sealed.left_out, console);
}

void run_seals(const Arguments& arguments, Console& console) {
  const SealPage page =
      existing_catalog(arguments).sealing().list(arguments.collection.value(), arguments.page);
  if (arguments.format == "json") return console.print(render::json(page) + '\n');
  for (const Seal& seal : page.seals) console.print(seal_line(seal));
  console.flush();
  if (page.next_cursor) console.say(fmt::format("--cursor {} lists more", *page.next_cursor));
}

void run_receipt(const Arguments& arguments, Console& console) {
  console.print(encode_receipt(existing_catalog(arguments).sealing().receipt(arguments.id)) + '\n');
}

void run_verify_receipt(const Arguments& arguments, Console& console) {
  const std::string trusted = read_certificates(certificates_path(arguments));
  try {
    const Receipt receipt = decode_receipt(read_small_file(arguments.from));
    const TimeStamp stamp = verify_receipt(receipt, trusted);
    console.print(fmt::format(
        "The receipt holds. By {}, as signed by {}, this record existed:\n{}\n",
        rfc3339(stamp.time), render::printable(stamp.authority), render::printable(receipt.leaf)));
  } catch (const StampError& error) {
    throw StampError(fmt::format("the receipt in {} does not hold: {}", input_name(arguments.from),
                                 render::printable(error.what())));
  }
}

}  // namespace kopi::cli
