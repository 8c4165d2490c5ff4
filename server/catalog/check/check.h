#pragma once

#include <memory>

#include "catalog/check/report.h"
#include "catalog/requests.h"
#include "store/store.h"

namespace kopi {

// As check() in catalog.h. `store` may be null unless the request needs the catalog.
std::unique_ptr<Report> run_check(Store* store, const CheckRequest& asked,
                                  const Progress& progress);

}  // namespace kopi
