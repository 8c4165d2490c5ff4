#pragma once

#include <thread>

#include "http/api/resources.h"

namespace kopi::http {

// If the service has an authority, this seals each collection that has changed: at the start, and
// then daily. A failure goes to the log, and is tried again.
std::jthread start_sealing(Resources& resources);

}  // namespace kopi::http
