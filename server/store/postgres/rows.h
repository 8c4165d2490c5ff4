#pragma once

#include <string>
#include <string_view>

#include "store/postgres/connection.h"

// Records as rows, and back.
namespace kopi::postgres {

// The columns of `puzzles` after the id and the batch, in the table's order.
inline constexpr std::string_view kContentColumns =
    "key, received_at, position, line, grid, canonical, hash, published, title, author, source, "
    "details, request, origin, first_received_at, history, words";
inline constexpr int kContentColumnCount = 17;

void add_content(Values& values, const Puzzle& puzzle);

// A statement whose rows suit read_puzzle(). `rest` starts with tables that have the columns of
// visible_puzzles, and calls the one with the puzzles `p`.
std::string select_puzzles(std::string_view rest);

// The statement that adds it to the journal. It takes the write lock, so send it with the COMMIT.
std::string appending(const Event& event, const Connection& connection);

// As the functions add_entries() and release_entries() take them.
std::string encode_entries(const IndexEntries& entries);

}  // namespace kopi::postgres
