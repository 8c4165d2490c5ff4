#pragma once

#include "catalog/check/report.h"
#include "render/json/writer.h"

// These write fields into an open object.
namespace kopi::render {

// The checked file, its sources and its faults.
void verdict_fields(JsonWriter& json, const Overview& overview);

void summary_field(JsonWriter& json, const KindCounts& counts, const SearchOptions& options);
void transform_field(JsonWriter& json, const Operations& operations);

// An object.
void write_fault(JsonWriter& json, const FaultyPuzzle& faulty);

}  // namespace kopi::render
