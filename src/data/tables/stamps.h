// Dates and times of day as people write them. Regular expressions are too slow for a million distinct times.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace fieldcast::tables {

enum class Order : uint8_t { kYmd, kDmy, kMdy };

struct TimeOfDay {
  int64_t seconds = 0;            ///< up to 24:00
  std::optional<int64_t> offset;  ///< seconds ahead of UTC
};

/// A date whose order may be open yet, and perhaps a time of day.
struct Stamp {
  std::array<int64_t, 3> fields{};
  std::array<int, 3> digits{};  ///< 0 for the name of a month
  bool timed = false;
  TimeOfDay clock;

  /// The start of the day in seconds since 1970, if the fields make a date in this order.
  [[nodiscard]] std::optional<int64_t> day(Order order) const;
};

/// Such as 2021-03-04T06:00Z, 3/4/2021 6:00 AM, 4 Mar 2021 or 2021030406.
std::optional<Stamp> scan_stamp(std::string_view text);

/// Such as 6, 06:30, 0630, 6:30 PM or 24:00+01:00.
std::optional<TimeOfDay> scan_time_of_day(std::string_view text);

/// Seconds ahead of UTC, for such as Z, UTC, +08:00 or UTC-5.
std::optional<int64_t> scan_offset(std::string_view text);

}  // namespace fieldcast::tables
