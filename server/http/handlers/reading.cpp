#include "http/handlers/reading.h"

#include <array>
#include <vector>

#include "core/formats/corrections.h"

namespace kopi::http::handlers {
namespace {

// What the sender knows of a grid that was read from a picture.
Origin reading_of(const JsonBody& body, const AnyGrid& grid) {
  Origin origin{.doubtful = body.cells("doubtful", grid.side())};
  if (!body.has("as_read")) return origin;
  if (!origin.doubtful) origin.doubtful.emplace();
  origin.corrected = corrected_cells(body.grid("as_read"), grid);
  return origin;
}

}  // namespace

AddedPuzzle add_sent_puzzle(RequestContext& context, const std::optional<std::string>& author,
                            const std::optional<std::string>& collection) {
  const JsonBody body = context.json(
      {"grid", "title", "author", "source", "published", "collection", "doubtful", "as_read"});
  const auto grid = body.grid("grid");
  const Description about{body.text("title"), body.text("author") ? body.text("author") : author,
                          body.text("source"), parse_published(body.text("published"))};
  return context.catalog().add(grid, about,
                               body.text("collection") ? body.text("collection") : collection,
                               context.search_options(), context.actor(), reading_of(body, grid),
                               context.role() == TokenRole::kSubmitter);
}

ReadOptions read_options(const RequestContext& context) {
  const Limits& limits = context.limits();
  ReadOptions options{.column = context.query().text("column"),
                      .skip_invalid = context.query().flag("skip_invalid"),
                      .limits = {limits.upload_bytes, limits.upload_puzzles, limits.text_length,
                                 static_cast<int>(limits.json_depth)},
                      .encoding = context.query().text("encoding"),
                      .crops = context.query().flag("crops"),
                      .corrections = parse_corrections(context.query().all("correct"))};
  if (const auto order = context.query().text("date_order"))
    options.date_order = parse_date_order(*order);
  if (const auto rules = context.query().text("rules")) options.rules = parse_rules(*rules);
  if (const auto format = context.query().text("input_format"))
    options.format = parse_format(*format);
  return options;
}

void refuse_if_oversized(RequestContext& context, const ReadOptions& options) {
  if (!can_filter(context.file())) return;
  std::array<char, 2> start{};
  InputFile::Source(context.file()).read(start);
  const bool is_gzip = std::string_view(start.data(), start.size()) == "\x1f\x8b";
  if (!is_gzip && context.file().size() / kCells <= options.limits.puzzles) return;
  PuzzleReader reader(context.file(), options);
  for (std::vector<Entry> entries; reader.read(entries, 1024);) context.checkpoint();
}

}  // namespace kopi::http::handlers
