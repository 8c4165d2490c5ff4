// All that a submitter is told. Nothing here may depend on what is stored, but for the kind of each
// puzzle's strongest match and whether the search was whole: not an id, a count, a status or an
// error.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "http/api/request_context.h"
#include "http/handlers/handlers.h"
#include "http/handlers/reading.h"
#include "render/json/reading.h"
#include "render/json/writer.h"

namespace kopi::http::handlers {
namespace {

struct Submission {
  static constexpr std::size_t kMostListed = 10'000;

  struct Matched {
    Puzzle own;
    MatchKind kind = MatchKind::kIdentical;
  };

  std::uint64_t puzzles = 0;
  std::uint64_t strong = 0;
  bool complete = true;
  std::vector<Matched> findings;
  ReadNotes notes;

  void note(const Puzzle& own, const std::vector<Match>& matches) {
    if (!matches.empty() && !matches[0].strength.weak())
      findings.push_back({own, matches[0].explanation.kind});
  }

  Reply reply(bool stored) const {
    render::JsonWriter json;
    json.begin_object().field("puzzles", puzzles).field("stored", stored ? puzzles : 0);
    json.field("strong", strong).field("complete", complete);
    json.list("findings", findings, [](render::JsonWriter& out, const Matched& one) {
      render::file_puzzle_fields(out.begin_object(), one.own);
      out.field("kind", name_of(one.kind)).end_object();
    });
    render::read_notes_fields(json, notes);
    return json_reply(json.end_object().take(), stored ? 201 : 200);
  }
};

Submission submission_of(const Matches& found) {
  Submission result{.puzzles = 1, .complete = found.incomplete.empty()};
  result.note({.grid = found.grid, .position = 1}, found.matches);
  result.strong = result.findings.size();
  return result;
}

Description own_defaults(const RequestContext& context) {
  const Query& query = context.query();
  return {.author = query.text("author") ? query.text("author") : context.actor(),
          .source = query.text("source"),
          .published = parse_published(query.text("published"))};
}

// The file's own imports are searched too, as anyone may have made them.
Submission check_submission(RequestContext& context) {
  const CheckRequest request{.file = &context.file(),
                             .search = context.search_options(),
                             .thorough_if_small = context.depth().is_open(),
                             .read = read_options(context),
                             .about = own_defaults(context),
                             .include_own = true};
  refuse_if_oversized(context, request.read);
  const std::unique_ptr<Report> report = check(&context.catalog(), request, context.progress());
  const Overview& overview = report->overview();
  Submission result{
      overview.puzzles, overview.strong.total(), overview.incomplete.empty(), {}, overview.notes};
  report->keep_strongest(std::min<std::uint64_t>(result.strong, Submission::kMostListed));
  report->visit_findings([&](const Finding& one) { result.note(one.puzzle, one.matches); });
  return result;
}

}  // namespace

Reply check_own_grid(RequestContext& context) {
  return submission_of(context.catalog().search(context.grid(), context.search_options(), {1}))
      .reply(false);
}

Reply check_own_file(RequestContext& context) {
  return check_submission(context).reply(false);
}

Reply submit_puzzle(RequestContext& context) {
  return submission_of(add_sent_puzzle(context, context.actor(), "submissions").copies).reply(true);
}

// With a mode, the import is never refused for what the collection has.
Reply submit_file(RequestContext& context) {
  const Submission checked = check_submission(context);
  const std::optional<std::string> name = context.query().text("name");
  const std::string sender = context.actor().value_or("");
  ImportOptions options{.collection = context.variable(),
                        .defaults = own_defaults(context),
                        .read = read_options(context),
                        .mode = ImportMode::kAppend,
                        .by = context.actor(),
                        .name = name ? name : context.file_name(),
                        .submission = sender,
                        .most_screened = kMostScreenedAtOnce};
  // The answer says that all is stored, so a repeat of what an editor has thinned out is a new one.
  for (int time = 2;
       context.catalog().import(context.file(), options, context.progress()).deleted_since > 0;
       ++time)
    options.submission = fmt::format("{} ({})", sender, time);
  return checked.reply(true);
}

}  // namespace kopi::http::handlers
