#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "catalog/seal/sealing.h"
#include "http/options.h"

// The HTTP service, as the command line sees it. transport/ implements this.
namespace kopi::http {

// Runs the service until SIGTERM or SIGINT, then finishes the requests in hand and returns. It
// changes settings of the whole process. `on_ready` gets the URL, once requests
// are being taken. Throws if the service cannot start.
void serve(const ServerOptions& options, const std::function<void(const std::string&)>& on_ready);

// Asks /readyz of the server that was told to listen on this host and port. Throws unless it is
// ready.
void check_ready(const std::string& host, std::uint16_t port);

// Throws if the URL or the certificates are unfit. Nothing is sent until it is asked.
Authority authority_at(const AuthorityOptions& options);

}  // namespace kopi::http
