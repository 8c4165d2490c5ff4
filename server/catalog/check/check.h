#pragma once

#include <memory>
#include <string>

#include "catalog/check/report.h"
#include "catalog/requests.h"
#include "core/support/input_file.h"
#include "store/store.h"

// A report does not need its file any more, but `progress` must outlive it.
namespace kopi {

std::unique_ptr<Report> check_against_store(Store& store, const InputFile& file,
                                            const CheckOptions& options, const Progress& progress);

// Looks only within the file.
std::unique_ptr<Report> check_alone(const InputFile& file, const CheckOptions& options,
                                    const Progress& progress);

// Checks a collection against the rest of the store. Throws NotFound.
std::unique_ptr<Report> check_collection(Store& store, const std::string& name,
                                         SearchOptions options, const Progress& progress);

}  // namespace kopi
