#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "catalog/requests.h"
#include "catalog/results.h"

// What the store's batches add up to.
namespace kopi {

// By name.
std::vector<Collection> collections_of(std::span<const Batch> batches);

[[noreturn]] void no_such_collection(const std::string& name);

// The batches that a search looks in. Throws NotFound if the scope names an unknown collection.
std::vector<Batch> batches_in_scope(std::vector<Batch> batches, const Scope& scope);

std::map<BatchId, IndexSet> indexes_by_batch(std::span<const Batch> batches);
// The names for NearNotes::unsearched.
std::vector<std::string> unsearched_among(std::span<const Batch> batches, IndexSet wanted);

}  // namespace kopi
