#pragma once

#include <string>
#include <vector>

#include "core/grid/grid.h"
#include "support/server.h"

// Requests a second that wrk gets from a server on loopback, with 64 connections, in a few seconds.
namespace kopi::bench {

// Asks in turn for a disguise of each of `stored`, which must each have one match.
double search_rate(const test::Server& server, const std::vector<Grid>& stored,
                   const std::string& target = "/v1/search?exact=true");

}  // namespace kopi::bench
