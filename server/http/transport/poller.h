#pragma once

namespace kopi::http {

// Waits for input on many sockets, and tells one thread of each that has some. Thread-safe.
class Poller {
 public:
  // Throws std::system_error.
  Poller();
  ~Poller();
  Poller(const Poller&) = delete;
  Poller& operator=(const Poller&) = delete;

  // Has wait() give `tag` once, when the socket has input or has ended. False if the system is out
  // of room. Closing the socket removes it.
  bool add(int socket, void* tag) const;
  // The same, for a socket that wait() has reported.
  bool add_again(int socket, void* tag) const;

  // Whether wait() would return at once.
  bool has_input() const;
  // Null once release() has been called.
  void* wait() const;
  void release() const;

 private:
  void close_all() const;

  const int sockets_;
  const int released_;
};

}  // namespace kopi::http
