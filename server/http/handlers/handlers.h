#pragma once

#include "http/api/message.h"

// What each route does, once its request has been let in and read. See api/routes.cpp.
namespace kopi::http {
class RequestContext;
}

namespace kopi::http::handlers {

// puzzles.cpp
Reply add_puzzle(RequestContext& context);
Reply get_puzzle(RequestContext& context);
Reply edit_puzzle(RequestContext& context);
Reply get_history(RequestContext& context);
Reply delete_puzzle(RequestContext& context);
Reply list_puzzles(RequestContext& context);
Reply list_duplicates(RequestContext& context);
Reply search(RequestContext& context);
Reply get_stats(RequestContext& context);

// collections.cpp
Reply convert_file(RequestContext& context);
Reply import_file(RequestContext& context);
Reply export_file(RequestContext& context);
Reply list_collections(RequestContext& context);
Reply get_collection(RequestContext& context);
Reply rename_collection(RequestContext& context);
Reply list_imports(RequestContext& context);
Reply list_events(RequestContext& context);
Reply take_back(RequestContext& context);
Reply delete_collection(RequestContext& context);

// desk.cpp
Reply list_reviews(RequestContext& context);
Reply get_review(RequestContext& context);
Reply decide_review(RequestContext& context);
Reply reopen_review(RequestContext& context);
Reply list_tokens(RequestContext& context);
Reply add_token(RequestContext& context);
Reply revoke_token(RequestContext& context);
Reply get_me(RequestContext& context);

// submitter.cpp
Reply check_own_grid(RequestContext& context);
Reply check_own_file(RequestContext& context);
Reply submit_puzzle(RequestContext& context);
Reply submit_file(RequestContext& context);

// seals.cpp
Reply add_seal(RequestContext& context);
Reply list_seals(RequestContext& context);
Reply get_receipt(RequestContext& context);

// survey.cpp
Reply check_file(RequestContext& context);
Reply check_stored(RequestContext& context);
Reply profile_upload(RequestContext& context);
Reply profile_stored(RequestContext& context);
Reply list_clusters(RequestContext& context);
Reply get_overlap(RequestContext& context);

// tools.cpp
Reply compare_grids(RequestContext& context);
Reply verify_transform(RequestContext& context);
Reply pairwise_batch(RequestContext& context);
Reply matrix_diagonal(RequestContext& context);
Reply latin_squares(RequestContext& context);

// site.cpp
Reply liveness(RequestContext& context);
Reply readiness(RequestContext& context);
Reply get_access(RequestContext& context);
Reply get_progress(RequestContext& context);
Reply metrics_text(RequestContext& context);
Reply api_description(RequestContext& context);
Reply page_index(RequestContext& context);
Reply page_file(RequestContext& context);

}  // namespace kopi::http::handlers
