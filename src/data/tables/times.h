// Times as whole seconds since 1970-01-01 UTC.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace fieldcast {

struct Runs;

/// The CF units of such times.
constexpr const char* kEpochUnits = "seconds since 1970-01-01";

/// Such as 2021-03-04T06:00:00, in UTC.
std::string iso_time(int64_t seconds);

/// Such as "6 hours".
std::string describe_seconds(int64_t seconds);

/// An ISO date or time, in UTC unless it has an offset. Throws `InputError` for any other text.
int64_t parse_time(const std::string& text);

/// A duration such as `1d`, `6h`, `30min` or `0`. Throws `InputError` unless it is a fixed, whole number of seconds.
int64_t seconds_in(const std::string& duration);

/// The times of one dated run. Dates of another calendar keep their labels. Throws `InputError` for other runs.
std::vector<int64_t> times_of(const Runs& runs);

/// The mean month. A step or lead that is a multiple of it stands for that many calendar months.
constexpr int64_t kMonthSeconds = 2'629'746;
constexpr bool is_months(int64_t seconds) { return seconds > 0 && seconds % kMonthSeconds == 0; }

/// `seconds_in`, or whole months or years such as `3mo`.
int64_t seconds_or_months_in(const std::string& duration);

/// `usual`, the commonest interval among the times, or the whole months that it stands for.
int64_t calendar_step(int64_t usual, std::span<const int64_t> times);

/// A time on an axis where all months have the mean length, and back. The order of times is kept. So is the place of
/// each day in its month, and a month's last day is always in the same place.
int64_t on_even_months(int64_t time);
int64_t from_even_months(int64_t time);

}  // namespace fieldcast
