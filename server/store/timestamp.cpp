#include "store/timestamp.h"

#include <chrono>

namespace kopi {

Timestamp now() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

std::string rfc3339(Timestamp time) {
  using namespace std::chrono;
  const sys_time<milliseconds> instant{milliseconds(time)};
  const sys_days day = floor<days>(instant);
  const year_month_day date(day);
  const hh_mm_ss clock(instant - day);
  std::string text = "0000-00-00T00:00:00.000Z";
  // Several times as quick as fmt, which pads each number with calls of its own.
  const auto put = [&](std::size_t end, std::int64_t number) {
    for (; number > 0 && end > 0; number /= 10) text[--end] = static_cast<char>('0' + number % 10);
  };
  put(4, static_cast<int>(date.year()));
  put(7, static_cast<unsigned>(date.month()));
  put(10, static_cast<unsigned>(date.day()));
  put(13, clock.hours().count());
  put(16, clock.minutes().count());
  put(19, clock.seconds().count());
  put(23, clock.subseconds().count());
  return text;
}

}  // namespace kopi
