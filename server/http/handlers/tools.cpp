#include <fmt/format.h>

#include <map>
#include <mutex>

#include "core/companions/diagonal.h"
#include "core/companions/latin.h"
#include "core/formats/pairwise/pairwise.h"
#include "core/match/board_match.h"
#include "core/text/text.h"
#include "http/api/request_context.h"
#include "http/handlers/handlers.h"
#include "render/json/answers.h"
#include "render/json/boards.h"

namespace kopi::http::handlers {
namespace {

LatinCounts remembered_latin_counts(int n) {
  static std::mutex mutex;
  static std::map<int, LatinCounts> known;
  const std::lock_guard lock(mutex);
  if (!known.contains(n)) known.emplace(n, count_latin_squares(n));
  return known.at(n);
}

}  // namespace

Reply compare_grids(RequestContext& context) {
  const JsonBody body = context.json({"a", "b", "transform", "a_published", "b_published"});
  const AnyGrid a = body.grid("a");
  const AnyGrid b = body.grid("b");
  Explanation how = compare(a.board(), b.board(), context.search_options().deep());
  if (body.has("transform")) {
    if (!how.is_classic)
      throw InputError("it is only for two classic 9x9 grids", {.field = "transform"});
    prefer_transform(to_transform(body.operations("transform")), *a.classic(), *b.classic(), how);
  }
  const render::Course course =
      render::course_of(a, b, how, parse_published(body.text("a_published")),
                        parse_published(body.text("b_published")));
  return json_reply(context.query().flag("words") ? render::json_with_words(how, course)
                                                  : render::json(how));
}

Reply verify_transform(RequestContext& context) {
  const JsonBody body = context.json({"from", "transform", "to"});
  const Board from = body.grid("from").board();
  StepFollower follower(from, body.grid("to").board());
  body.operations("transform", &follower);
  return json_reply(render::json(follower));
}

Reply pairwise_batch(RequestContext& context) {
  InputFile::Source source(context.file());
  Reply reply{.content_type = kTextType};
  reply.stream = [grids = read_pairwise(source, context.limits().batch_puzzles)](
                     const ByteSink& out) { write_pairwise(grids, out); };
  return reply;
}

Reply matrix_diagonal(RequestContext& context) {
  const auto solve = [&context](const ByteSink& out) {
    InputFile::Source source(context.file());
    solve_diagonal_cases(source, out);
  };
  // A dry run, so that a fault in a late case is a refusal and not a broken stream.
  solve([&](std::string_view) { context.checkpoint(); });
  return {.content_type = kTextType, .stream = solve};
}

Reply latin_squares(RequestContext& context) {
  const std::uint64_t n = parse_number(context.variable()).value_or(0);
  if (n < kSmallestLatinSquare || n > kLargestLatinSquare) {
    throw InputError(fmt::format("expected a size from {} to {}, not {}", kSmallestLatinSquare,
                                 kLargestLatinSquare, excerpt(context.variable())),
                     {.field = "n"});
  }
  const LatinCounts counts = remembered_latin_counts(static_cast<int>(n));
  return json_reply(fmt::format(R"({{"n":{},"reduced":{},"first_row_fixed":{},"total":{}}})",
                                counts.n, counts.reduced, counts.first_row_fixed, counts.total));
}

}  // namespace kopi::http::handlers
