
#include "api_fixture.h"
#include "catalog/catalog.h"
#include "core/text/text.h"
#include "route_targets.h"
#include "web/web.h"

namespace kopi::test {
namespace {

using Described = ApiTest;
using WebPage = ApiTest;

Json dereferenced(const Json& description, const Json& node) {
  if (!node.contains("$ref")) return node;
  return description.at(Json::json_pointer(node.value("$ref", "").substr(1)));
}

TEST_F(Described, AreExactlyTheRoutesOfTheTableWithTheirParametersAndAccess) {
  const Json description = json_of(api().get("/openapi.json"));
  EXPECT_EQ(description, Json::parse(read_file(source_path("schema/openapi.json"))));
  EXPECT_EQ(description["info"]["version"], std::string(version()));
  std::size_t operations = 0;
  for (const Json& path : description["paths"]) operations += path.size();
  EXPECT_EQ(operations, http::routes().size());

  for (const http::Route& route : http::routes()) {
    SCOPED_TRACE(route.path);
    const Json& operation =
        description["paths"].at(std::string(route.path)).at(lowercase(route.method));
    EXPECT_EQ(operation.contains("security"), route.access == http::Access::kOpen);
    EXPECT_EQ(contains(operation.value("description", ""), "Needs an editor"),
              route.access == http::Access::kWrite);
    EXPECT_EQ(contains(operation.value("description", ""), "Needs an admin"),
              route.access == http::Access::kAdmin);
    EXPECT_EQ(contains(operation.value("description", ""), "A submitter may"),
              http::submitter_route(route) != nullptr);
    EXPECT_EQ(operation.contains("requestBody"), route.body != http::Body::kNone);
    std::map<std::string, bool> described;
    std::map<std::string, bool> taken;
    for (const Json& entry : operation.value("parameters", Json::array())) {
      const Json parameter = dereferenced(description, entry);
      if (parameter["in"] != "query") continue;
      described[parameter["name"]] = parameter["schema"]["type"] == "array";
    }
    for (const auto& parameter : route.parameters) {
      taken[std::string(parameter.name)] = parameter.repeats;
    }
    EXPECT_EQ(described, taken);
  }
}

TEST_F(Described, ExamplesAndChoicesAreAccepted) {
  const std::string grids = as_list(new_grids(2));
  import("2", grids);
  import("copies to review", grids);
  const Json description = json_of(api().get("/openapi.json"));
  // Once a token is made, the server asks for one.
  std::vector<http::Route> routes(http::routes().begin(), http::routes().end());
  std::stable_partition(routes.begin(), routes.end(),
                        [](const auto& one) { return one.path != "/v1/tokens"; });
  for (const http::Route& route : routes) {
    SCOPED_TRACE(route.path);
    const Json& operation = description["paths"][std::string(route.path)][lowercase(route.method)];
    for (const Json& entry : operation.value("parameters", Json::array())) {
      const Json parameter = dereferenced(description, entry);
      for (const Json& choice : parameter["schema"].value("enum", Json::array())) {
        EXPECT_NO_THROW(http::Query(route.parameters, 100).add(parameter["name"], choice))
            << choice;
      }
    }
    if (route.body == http::Body::kNone) continue;
    const Json content = dereferenced(description, operation["requestBody"])["content"];
    const std::string body = route.body == http::Body::kJson
                                 ? content["application/json"]["example"].dump()
                                 : content["text/plain"].value("example", "");
    EXPECT_EQ(api().send({std::string(route.method), target_of(route), body}).status / 100, 2);
  }
}

TEST(AnswerCheck, NoticesAnswersThatStrayFromTheDescription) {
  const auto status_for = [](int status, const char* type, const char* body) {
    const Json answer{{"method", "GET"},
                      {"path", "/v1/stats"},
                      {"status", status},
                      {"type", type},
                      {"body", body}};
    return check_against_description(answer.dump()).status;
  };
  const char* good = R"({"puzzles":1,"classes":1,"collections":0})";
  EXPECT_EQ(status_for(200, "application/json", good), 0);
  EXPECT_EQ(status_for(201, "application/json", good), 1);
  EXPECT_EQ(status_for(200, "text/plain", good), 1);
  EXPECT_EQ(status_for(200, "application/json", R"({"puzzles":1,"classes":1})"), 1);
  EXPECT_EQ(
      status_for(200, "application/json", R"({"puzzles":1,"classes":1,"collections":0,"x":0})"), 1);
}

TEST_F(WebPage, FilesAreServedWithTheirTypesUnderAStrictPolicy) {
  const std::map<std::string, std::string> types{{".html", "text/html"},
                                                 {".js", "text/javascript"},
                                                 {".css", "text/css"},
                                                 {".svg", "image/svg+xml"}};
  ASSERT_FALSE(web::files().empty());
  for (const EmbeddedFile& file : web::files()) {
    const std::string name(file.name);
    const HttpResponse response =
        api().get(name == "index.html" ? "/?from=mail" : "/assets/" + name);
    EXPECT_EQ(response.body, file.content) << name;
    EXPECT_THAT(response.header("content-type"),
                testing::StartsWith(types.at(name.substr(name.rfind('.')))));
    EXPECT_EQ(response.header("x-content-type-options"), "nosniff");
    EXPECT_EQ(response.header("content-security-policy"),
              "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
              "img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
  }
  EXPECT_THAT(api().get("/assets/none.js"), IsProblem(404, "none.js"));
}

}  // namespace
}  // namespace kopi::test
