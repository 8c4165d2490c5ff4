#include "core/formats/write/export.h"

#include <fmt/format.h>

#include <utility>

#include "core/formats/parse/parser.h"
#include "core/formats/parse/symbols.h"
#include "core/formats/write/csv_writer.h"
#include "core/text/text.h"

namespace kopi {
namespace {

std::string exported_json(const AnyGrid& grid, const Description& about, const Carried& carried) {
  const auto value = [](const std::optional<std::string>& text) {
    return text ? json_string(*text) : "null";
  };
  return fmt::format(
      R"({{"grid":"{}","title":{},"author":{},"source":{},"published":{},"details":{},)"
      R"("first_received_at":{}{}}})"
      "\n",
      grid.text(), value(about.title), value(about.author), value(about.source),
      value(text_of(about.published)), encode_details(about.details),
      value(about.first_received_at),
      carried.reading || carried.history
          ? fmt::format(R"(,"reading":{},"history":{})", carried.reading.value_or("null"),
                        carried.history.value_or("null"))
          : "");
}

// The details share one cell, as their names are not known when the header is written.
std::string exported_row(const AnyGrid& grid, const Description& about, const Carried& carried) {
  const auto cell = [](const std::optional<std::string>& text) -> std::string {
    return !text ? "" : text->empty() ? "'" : csv_cell(*text);
  };
  return fmt::format("{},{},{},{},{},{},{},{},{}\r\n", grid.text(), cell(about.title),
                     cell(about.author), cell(about.source), cell(text_of(about.published)),
                     about.details.empty() ? "" : csv_cell(encode_details(about.details)),
                     cell(about.first_received_at), cell(carried.reading), cell(carried.history));
}

}  // namespace

std::string encode_details(const Details& details) {
  std::string text = "{";
  for (const auto& [name, value] : details) {
    if (text.size() > 1) text += ',';
    text.append(json_string(name)).append(":").append(json_string(value));
  }
  return text += '}';
}

ExportFormat parse_export_format(std::string_view name) {
  if (name == "jsonl") return ExportFormat::kJsonLines;
  if (name == "csv") return ExportFormat::kCsv;
  if (name == "list") return ExportFormat::kList;
  throw InputError(fmt::format("unknown export format {}; use jsonl, csv or list", excerpt(name)));
}

ExportWriter::ExportWriter(ExportFormat format, ByteSink out)
    : format_(format), out_(std::move(out)) {}

void ExportWriter::write(const AnyGrid& grid, const Description& about, const Carried& carried) {
  start();
  switch (format_) {
    case ExportFormat::kJsonLines:
      return out_(exported_json(grid, about, carried));
    case ExportFormat::kCsv:
      return out_(exported_row(grid, about, carried));
    case ExportFormat::kList:
      if (grid.classic() != nullptr || !contains(grid.text(), '/')) sides_.add(grid);
      held_.push_back(grid);
      if (sides_.has_classic() || held_.size() * kFewestCells > kHeadSize) list_held();
  }
}

// A small grid that could pass for a damaged 9x9 or a dotted line names its boxes, usual as they
// are.
void ExportWriter::list_held() {
  for (const AnyGrid& grid : held_) {
    std::string line = grid.text();
    if (!contains(line, '/') &&
        (line == std::string(kFewestCells, '.') || sides_.may_be_cut_off(grid))) {
      const Boxes boxes = grid.other()->boxes().value_or(Boxes());
      line += fmt::format("/boxes={}x{}", boxes.height, boxes.width);
    }
    out_(line + '\n');
  }
  held_.clear();
}

void ExportWriter::finish() {
  start();
  list_held();
}

void ExportWriter::start() {
  if (!std::exchange(started_, true) && format_ == ExportFormat::kCsv) {
    out_("grid,title,author,source,published,details,first_received_at,reading,history\r\n");
  }
}

}  // namespace kopi
