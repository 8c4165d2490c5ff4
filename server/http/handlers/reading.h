#pragma once

#include "core/formats/reader.h"
#include "http/api/request_context.h"

// For the routes that read puzzles from a file.
namespace kopi::http::handlers {

ReadOptions read_options(const RequestContext& context);

// A text file that could be over a limit is first read through, which takes far less time than the
// work that would otherwise come before its refusal. A book takes too long to read twice.
void refuse_if_oversized(RequestContext& context, const ReadOptions& options);

}  // namespace kopi::http::handlers
