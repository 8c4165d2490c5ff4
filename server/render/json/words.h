#pragma once

#include <string>

#include "catalog/results.h"
#include "render/json/writer.h"
#include "render/words/steps.h"

// The sentences and cells that a front end shows as they come. None is part of a report's findings,
// which may number millions.
namespace kopi::render {

// `summary`, `overlap`, `only_in_a` and `steps`.
void comparison_words(JsonWriter& json, const Course& course);

// `summary`, and the `caveats` of the stored puzzle.
void match_words(JsonWriter& json, const AnyGrid& asked, const Match& match);

// The words that depend on no answer, as one object.
std::string vocabulary_json();

}  // namespace kopi::render
