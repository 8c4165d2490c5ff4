#include "render/packet/packet.h"

#include <fmt/format.h>

#include <set>
#include <string>

#include "core/formats/archive/zip_writer.h"
#include "core/support/embedded_file.h"
#include "render/report_format.h"
#include "render/words/phrases.h"

namespace kopi::embedded {
std::span<const EmbeddedFile> packet_files();
}

namespace kopi::render {
namespace {

// As sha256sum writes it.
std::string sum_line(const Digest& hash, std::string_view name) {
  return fmt::format("{}  {}\n", to_hex(hash), printable(name));
}

}  // namespace

void write_packet(Report& report, const ByteSink& out) {
  ZipWriter zip;
  std::string sums;
  const auto add = [&](const std::string& name, const std::function<void(const ByteSink&)>& write) {
    sums += sum_line(zip.add(name, write), name);
  };
  for (const EmbeddedFile& file : embedded::packet_files())
    add(std::string(file.name), [&](const ByteSink& to) { to(file.content); });
  const Overview& overview = report.overview();
  add("inputs.sha256", [&](const ByteSink& to) {
    for (const auto* side : {&overview.files, &overview.other_files}) {
      for (const auto& [name, hash] : *side) to(sum_line(hash, name));
    }
  });
  std::set<PuzzleId> sealed;
  report.visit_findings([&](const Finding& finding) {
    if (overview.is_collection) sealed.insert(finding.puzzle.id);
    for (const Match& match : finding.matches) {
      if (match.puzzle.sealed_at) sealed.insert(match.puzzle.id);
    }
  });
  for (const PuzzleId id : sealed) {
    const std::optional<Receipt> receipt = report.receipt(id);
    if (!receipt) continue;
    add(fmt::format("receipts/{}.json", id),
        [&](const ByteSink& to) { to(encode_receipt(*receipt) + '\n'); });
  }
  // HTML comes last, as it drops all but the strongest exhibits from the report.
  using enum ReportFormat;
  for (const auto& file : {std::pair{"report.txt", kText},
                           {"report.json", kJson},
                           {"report.csv", kCsv},
                           {"report-excel.csv", kExcel},
                           {"report.html", kHtml}})
    add(file.first, [&](const ByteSink& to) { write_report(report, file.second, to); });
  zip.add("SHA256SUMS", [&](const ByteSink& to) { to(sums); });
  zip.finish(out);
}

}  // namespace kopi::render
