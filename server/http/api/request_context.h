#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "http/api/access_control.h"
#include "http/api/json_body.h"
#include "http/api/message.h"
#include "http/api/query.h"
#include "http/api/resources.h"
#include "http/api/routes.h"

namespace kopi::http {

// One request that has been let in: its checked input, and its claims on the shared resources. It
// lasts until the reply has been produced, so a streamed reply may refer to it.
class RequestContext {
 public:
  // Checks the URL, receives the body, and then waits for a turn if the route is costly: a slow
  // upload takes nobody's place.
  RequestContext(Resources& resources, Request& request, const Routing& routing,
                 std::string_view query, Caller caller);

  Resources& resources() { return resources_; }
  Catalog& catalog() { return resources_.catalog; }
  const Limits& limits() const { return resources_.options.limits; }
  TokenRole role() const { return caller_.role; }
  const Actor& actor() const { return caller_.name; }

  // One of the path's {variables}, decoded.
  const std::string& variable(std::size_t index = 0) const { return variables_.at(index); }
  const Query& query() const { return query_; }
  // From `limit` and `cursor`.
  Page page() const;
  // From `near`, `collection` and `exclude`.
  AskedDepth depth() const;
  SearchOptions search_options() const;
  // From If-Match.
  Expected expected() const;

  JsonBody json(std::initializer_list<std::string_view> fields) const;
  // From {"grid": ...}, or from a body that is the grid itself.
  AnyGrid grid() const;
  const InputFile& file() const;
  // Only a form gives it.
  const std::optional<std::string>& file_name() const { return file_name_; }

  // A form's parts named `against`, if it has any.
  const std::optional<NamedInput>& against() const { return against_; }

  // Tells a client that follows the work, and stops it if the client has gone or the time is up.
  const Progress& progress() const { return progress_; }
  void checkpoint();

 private:
  void note_waiting(bool waiting);
  void receive_json();
  void receive_file(Body body);
  void receive(std::uint64_t limit, std::string_view limit_name, Body body,
               const std::function<void(const FormPart&)>& begin_file, const ByteSink& keep);

  Resources& resources_;
  Request& request_;
  Caller caller_;
  std::vector<std::string> variables_;
  Query query_;
  std::string json_;
  std::optional<InputFile> file_;
  std::optional<std::string> file_name_;
  std::optional<NamedInput> against_;
  std::optional<Budget::Share> body_share_;
  std::optional<ConcurrencyLimit::Permit> permit_;
  std::optional<ConcurrencyLimit::Permit> waiting_permit_;  // Held instead, during a long wait.
  std::optional<Clock::time_point> waiting_since_;
  std::optional<ProgressBoard::Entry> followed_;
  Progress progress_;
  Clock::time_point work_began_;
  Clock::time_point last_checkpoint_;
};

}  // namespace kopi::http
