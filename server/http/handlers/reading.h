#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include "core/formats/reader.h"
#include "http/api/request_context.h"

// For the routes that read puzzles from a file.
namespace kopi::http::handlers {

ReadOptions read_options(const RequestContext& context);

// A text file that could be over a limit is first read through, which takes far less time than the
// work that would otherwise come before its refusal. A book takes too long to read twice.
void refuse_if_oversized(RequestContext& context, const ReadOptions& options);

// Stores the puzzle of a JSON body. The author and the collection are for one that names none.
AddedPuzzle add_sent_puzzle(RequestContext& context, const std::optional<std::string>& author = {},
                            const std::optional<std::string>& collection = {});

// A larger import is screened after its answer.
inline constexpr std::uint64_t kMostScreenedAtOnce = 10'000;

}  // namespace kopi::http::handlers
