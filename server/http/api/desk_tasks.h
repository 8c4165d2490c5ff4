#pragma once

#include <functional>
#include <optional>
#include <string>
#include <thread>

#include "http/api/message.h"
#include "http/api/resources.h"

namespace kopi::http {

// Where new reviews are announced, as version 1.0 of Standard Webhooks describes.
struct Webhook {
  struct Answer {
    int status = 0;
    std::string retry_after;
  };

  // Throws if no answer comes.
  std::function<Answer(const std::string& body, const Headers&, const Progress&)> post;
  std::string key;
};

// These throw if the URL or the secret is unfit. transport/ implements the second.
std::string webhook_key(const std::optional<std::string>& secret);
Webhook webhook_at(const WebhookOptions& options);

// Each has a thread, so that a receiver holds up no screening.
std::jthread start_screening(Resources& resources);
std::jthread start_announcing(Resources& resources, const std::optional<Webhook>& webhook);

}  // namespace kopi::http
