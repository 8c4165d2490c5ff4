#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "catalog/requests.h"
#include "catalog/results.h"
#include "store/store.h"

// What the store's batches add up to.
namespace kopi {

// By name.
std::vector<Collection> collections_of(std::span<const Batch> batches);

[[noreturn]] void no_such_collection(const std::string& name);

// Throws NotFound if the scope names an unknown collection.
void require_collections(StoreReader& reader, const Scope& scope);
// By id. Throws likewise.
std::vector<Batch> require_batches(StoreReader& reader, const std::string& collection);

// With its last change. Throws likewise.
Collection require_collection(StoreReader& reader, const std::string& name);

// The batches that a search looks in. Throws NotFound if the scope names an unknown collection.
std::vector<Batch> batches_in_scope(std::vector<Batch> batches, const Scope& scope);

// Reads only the batches that the scope names.
std::uint64_t puzzles_in(StoreReader& reader, const Scope& scope);

std::map<BatchId, IndexSet> indexes_by_batch(std::span<const Batch> batches);
// The names for NearNotes::unsearched.
std::vector<std::string> unsearched_among(std::span<const Batch> batches, IndexSet wanted);
// Reads only the batches that it names.
std::vector<std::string> unsearched_in(StoreReader& reader, const Scope& scope, IndexSet wanted);

}  // namespace kopi
