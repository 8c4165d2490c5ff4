#include "web/web.h"

namespace kopi::embedded {
std::span<const EmbeddedFile> page();
}

namespace kopi::web {

std::span<const EmbeddedFile> files() {
  return embedded::page();
}

}  // namespace kopi::web
