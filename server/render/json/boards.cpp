#include "render/json/boards.h"

#include "render/json/writer.h"

namespace kopi::render {

std::string json(const StepFollower& followed) {
  JsonWriter out;
  out.begin_object().field("valid", followed.has_arrived()).list("steps", followed.trail());
  return out.end_object().take();
}

}  // namespace kopi::render
