#pragma once

namespace CLI {
class App;
}

namespace kopi::cli {

// Adds `serve`, and `health`, which asks a running server whether it is ready. Their callbacks
// throw on any error.
void add_serve_command(CLI::App& app);

}  // namespace kopi::cli
