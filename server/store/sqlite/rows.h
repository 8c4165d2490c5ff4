#pragma once

#include <span>
#include <string>
#include <string_view>

#include "store/sqlite/connection.h"

// How puzzles and batches are written to their tables and read back.
namespace kopi::sqlite {

// The values of batches.state.
enum class BatchState : std::uint8_t { kUnkeyed = 0, kHidden = 1, kVisible = 2 };

// Joins each puzzle `p` to its batch `b`, and so leaves out the hidden ones.
inline constexpr std::string_view kIfVisible =
    "CROSS JOIN batches b ON b.id = p.batch AND b.state = 2";

// A statement that gives the visible puzzles `p` among `tables`, for read_puzzle().
std::string select_puzzles(std::string_view tables, std::string_view rest);
std::optional<Puzzle> find_puzzle(Connection& connection, PuzzleId id);

// Writes only the puzzles and their words.
void insert_puzzles(Connection& connection, std::span<const Puzzle> puzzles);
// As an import: in `batch`, and with these ids.
void insert_puzzles(Connection& connection, std::span<const Puzzle> puzzles, BatchId batch,
                    std::span<const PuzzleId> ids);

void insert_words(Connection& connection, PuzzleId id, const Description& about);

// Gives the batch a new id if it has none, and returns its id.
BatchId insert_batch(Connection& connection, const Batch& batch, BatchState state);

// The one way into the journal.
void append_event(Connection& connection, const Event& event);

// Returns the first of `count` ids that no puzzle has ever had.
PuzzleId take_ids(Connection& connection, std::size_t count);

}  // namespace kopi::sqlite
