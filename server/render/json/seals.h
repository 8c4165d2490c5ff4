#pragma once

#include <optional>
#include <string>

#include "catalog/seal/sealing.h"

namespace kopi::render {

std::string json(const Sealed& sealed);
// `can_seal` is whether the server has an authority.
std::string json(const SealPage& page, std::optional<bool> can_seal = {});

}  // namespace kopi::render
