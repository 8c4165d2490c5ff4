#include "http/api/desk_tasks.h"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <stdexcept>
#include <vector>

#include "core/support/base64.h"
#include "core/text/text.h"
#include "http/api/background.h"
#include "render/json/writer.h"

namespace kopi::http {
namespace {

// Other processes write too, so the database is the only place to learn of new work.
constexpr Duration kLookEvery = std::chrono::seconds(1);
constexpr std::chrono::seconds kLongestPause(600);

// Runs `step` over and over. It gets the pause that is to follow, and may change it. After each
// failure in a row that is twice as long, give or take.
void repeat(Resources& resources, const char* name, const std::stop_token& stop,
            const std::function<void(Duration&)>& step) {
  std::minstd_rand random(std::random_device{}());
  Duration back_off = kLookEvery;
  for (Duration pause{}; rest_until(Clock::now() + pause, stop);) {
    try {
      step(pause = kLookEvery);
      back_off = kLookEvery;
    } catch (const std::exception& error) {
      if (stop.stop_requested()) return;
      resources.log.record({.id = name, .client = "-", .status = 503, .note = error.what()});
      pause = std::max(pause, back_off + back_off * static_cast<int>(random() % 20) / 100);
      // An outage of the database must not delay the work for long after it.
      if (dynamic_cast<const StoreError*>(&error) == nullptr || back_off < 8 * kLookEvery)
        back_off = std::min<Duration>(2 * back_off, kLongestPause);
    }
  }
}

std::string announcement_of(const std::vector<ReviewRecord>& reviews) {
  render::JsonWriter json;
  json.begin_object().field("type", "reviews.opened");
  json.field("timestamp", rfc3339(reviews[0].opened_at)).key("data").begin_object();
  json.field("count", reviews.size());
  json.list("reviews", reviews, [](auto& out, const ReviewRecord& one) { out.value(one.id); });
  return json.end_object().end_object().take();
}

Headers signed_headers(const std::string& id, const std::string& body, const std::string& key) {
  const std::string time = std::to_string(now() / 1000);
  const std::string content = fmt::format("{}.{}.{}", id, time, body);
  Digest code{};
  if (HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()),
           reinterpret_cast<const unsigned char*>(content.data()), content.size(), code.data(),
           nullptr) == nullptr)
    throw std::runtime_error("OpenSSL could not sign the message");
  return {{"webhook-id", id},
          {"webhook-timestamp", time},
          {"webhook-signature", "v1," + to_base64(std::string(code.begin(), code.end()))}};
}

void announce_next(Desk& desk, const Webhook& webhook, const Progress& progress, Duration& pause) {
  const std::vector<ReviewRecord> reviews = desk.unannounced();
  if (reviews.empty()) return;
  // The time keeps ids apart that a restored backup gives out again.
  const std::string id = fmt::format("msg_{}_{}", reviews[0].id, reviews[0].opened_at);
  const std::string body = announcement_of(reviews);
  const Webhook::Answer answer =
      webhook.post(body, signed_headers(id, body, webhook.key), progress);
  if (answer.status / 100 != 2) {
    const std::uint64_t asked = parse_number(answer.retry_after).value_or(0);
    pause = std::chrono::seconds(std::min<std::uint64_t>(asked, kLongestPause.count()));
    // "Gone" asks for no more, so the messages wait for the next start.
    if (answer.status == 410) pause = std::chrono::years(10);
    throw std::runtime_error(fmt::format("the webhook answered with status {}", answer.status));
  }
  desk.mark_announced(reviews.back().id);
  pause = {};
}

}  // namespace

std::string webhook_key(const std::optional<std::string>& secret) {
  std::string text = secret.value_or("");
  if (text.starts_with("whsec_")) text.erase(0, text.find('_') + 1);
  std::string key = from_base64(text).value_or("");
  if (key.size() >= 24 && key.size() <= 64) return key;
  throw std::runtime_error(
      "KOPI_WEBHOOK_SECRET must be whsec_ and 24 to 64 bytes in base64; "
      "`echo whsec_$(openssl rand -base64 32)` makes one");
}

std::jthread start_screening(Resources& resources) {
  return std::jthread([&resources](const std::stop_token& stop) {
    repeat(resources, "screening", stop, [&](Duration& /*pause*/) {
      std::optional<ProgressBoard::Entry> entry;
      resources.catalog.desk().catch_up(Progress([&](const Progress::Step& step) {
        if (!entry) entry.emplace(resources.progress, "screening");
        until_stopped(stop, &*entry).report(step);
      }));
    });
  });
}

std::jthread start_announcing(Resources& resources, const std::optional<Webhook>& webhook) {
  if (!webhook) return {};
  resources.catalog.desk().unannounced();  // A first webhook takes its place before any request.
  return std::jthread([&](const std::stop_token& stop) {
    repeat(resources, "webhook", stop, [&](Duration& pause) {
      announce_next(resources.catalog.desk(), *webhook, until_stopped(stop), pause);
    });
  });
}

}  // namespace kopi::http
