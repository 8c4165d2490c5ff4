#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>

#include "http/options.h"

// Bounds on what all requests together may use.
namespace kopi::http {

// Lets a fixed number of requests work at once, in order of arrival. Thread-safe.
class ConcurrencyLimit {
 public:
  // A place within the limit, which must outlive it.
  class Permit {
   public:
    // Throws a 503 Problem if no place comes free within `patience`. The wait has stop points.
    Permit(ConcurrencyLimit& limit, Duration patience);
    // Takes a place at once, even one too many, for work that others may be waiting for.
    explicit Permit(ConcurrencyLimit& limit);
    ~Permit();
    Permit(const Permit&) = delete;
    Permit& operator=(const Permit&) = delete;

   private:
    ConcurrencyLimit& limit_;
  };

  // `refusal` is a literal.
  ConcurrencyLimit(std::uint64_t places, const char* refusal)
      : places_(places), refusal_(refusal) {}

  std::uint64_t in_use() const { return in_use_; }

 private:
  const std::uint64_t places_;
  const char* const refusal_;
  std::mutex mutex_;
  std::deque<std::condition_variable*> queue_;
  std::atomic<std::uint64_t> in_use_ = 0;
};

// A number of bytes, of memory or of disk, to share out. Thread-safe.
class Budget {
 public:
  // What one request has taken. The budget must outlive it.
  class Share {
   public:
    explicit Share(Budget& budget) : budget_(budget) {}
    ~Share();
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;

    // False, with nothing taken, if so much is not left.
    bool grow(std::uint64_t bytes);

   private:
    Budget& budget_;
    std::uint64_t taken_ = 0;
  };

  explicit Budget(std::uint64_t bytes) : bytes_(bytes) {}

  std::uint64_t used() const { return used_; }

 private:
  const std::uint64_t bytes_;
  std::atomic<std::uint64_t> used_ = 0;
};

}  // namespace kopi::http
