#pragma once

#include "http/message.h"

// What each route does, once its request has been let in and read. See routes.cpp.
namespace kopi::http {
class Call;
}

namespace kopi::http::handlers {

// puzzle_handlers.cpp
Reply add_puzzle(Call& call);
Reply get_puzzle(Call& call);
Reply delete_puzzle(Call& call);
Reply list_puzzles(Call& call);
Reply list_duplicates(Call& call);
Reply search(Call& call);
Reply get_stats(Call& call);

// collection_handlers.cpp
Reply check_file(Call& call);
Reply import_file(Call& call);
Reply export_file(Call& call);
Reply list_collections(Call& call);
Reply get_collection(Call& call);
Reply delete_collection(Call& call);

// tool_handlers.cpp
Reply compare_grids(Call& call);
Reply verify_transform(Call& call);
Reply pairwise_batch(Call& call);
Reply matrix_diagonal(Call& call);
Reply latin_squares(Call& call);

// site_handlers.cpp
Reply liveness(Call& call);
Reply readiness(Call& call);
Reply metrics_text(Call& call);
Reply api_description(Call& call);
Reply page_file(Call& call);

}  // namespace kopi::http::handlers
