// Times as whole seconds since 1970-01-01 UTC.
#pragma once

#include <cstdint>
#include <string>

namespace fieldcast {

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

}  // namespace fieldcast
