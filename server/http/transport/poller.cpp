#include "http/transport/poller.h"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <system_error>

namespace kopi::http {
namespace {

constexpr std::uint32_t kInputOnce = EPOLLIN | EPOLLONESHOT;

bool control(int set, int operation, int descriptor, std::uint32_t events, void* tag) {
  epoll_event event{.events = events, .data = {.ptr = tag}};
  return epoll_ctl(set, operation, descriptor, &event) == 0;
}

}  // namespace

Poller::Poller() : sockets_(epoll_create1(EPOLL_CLOEXEC)), released_(eventfd(0, EFD_CLOEXEC)) {
  // It is never read, so that it wakes every thread.
  if (sockets_ < 0 || released_ < 0 ||
      !control(sockets_, EPOLL_CTL_ADD, released_, EPOLLIN, nullptr)) {
    const int error = errno;
    close_all();
    throw std::system_error(error, std::generic_category(), "cannot wait for clients");
  }
}

Poller::~Poller() {
  close_all();
}

void Poller::close_all() const {
  for (const int descriptor : {sockets_, released_}) {
    if (descriptor >= 0) close(descriptor);
  }
}

bool Poller::add(int socket, void* tag) const {
  return control(sockets_, EPOLL_CTL_ADD, socket, kInputOnce, tag);
}

bool Poller::add_again(int socket, void* tag) const {
  return control(sockets_, EPOLL_CTL_MOD, socket, kInputOnce, tag);
}

bool Poller::has_input() const {
  pollfd set{.fd = sockets_, .events = POLLIN};
  return poll(&set, 1, 0) > 0;
}

void* Poller::wait() const {
  // One at a time: any more would be stuck behind the first if that proved slow.
  epoll_event event{};
  while (epoll_wait(sockets_, &event, 1, -1) != 1) {
  }
  return event.data.ptr;
}

void Poller::release() const {
  eventfd_write(released_, 1);
}

}  // namespace kopi::http
