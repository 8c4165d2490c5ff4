#pragma once

#include <string>

#include "http/options.h"

namespace CLI {
class App;
}

namespace kopi::cli {

// Throws InputError.
http::Duration parse_seconds(const std::string& text);

// Adds `serve`, and `health`, which asks a running server whether it is ready. Their callbacks
// throw on any error.
void add_serve_command(CLI::App& app);

}  // namespace kopi::cli
