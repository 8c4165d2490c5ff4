#pragma once

#include <cstdint>

// Settings of the whole process, for a server. Call these before any thread is started.
namespace kopi::http {

// Keeps hundreds of threads within a small address space, allows as many files as the system
// does, and turns the signal for a closed pipe into an error.
void prepare_process();

// How many connections, each with a temporary file, the limit on open files leaves room for.
std::uint64_t connections_within_file_limit();

}  // namespace kopi::http
