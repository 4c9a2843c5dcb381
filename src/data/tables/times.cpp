#include "data/tables/times.h"

#include <cmath>

#include "base/check.h"
#include "base/text.h"
#include "data/clock.h"
#include "data/tables/stamps.h"

namespace fieldcast {

std::string iso_time(int64_t seconds) {
  static const Clock clock(kEpochUnits, "proleptic_gregorian");
  return clock.stamp(static_cast<double>(seconds));
}

std::string describe_seconds(int64_t seconds) {
  return seconds == 0 ? "0" : describe(TimeStep{static_cast<double>(seconds), 0, true});
}

int64_t parse_time(const std::string& text) {
  const auto stamp = tables::scan_stamp(text);
  const auto day =
      stamp && stamp->digits[0] == 4 && trimmed(text).size() >= 8 ? stamp->day(tables::Order::kYmd) : std::nullopt;
  if (!stamp || !day) reject("cannot read the time '{}'; write it like 2021-03-04 or 2021-03-04T06:00", text);
  return *day + stamp->clock.seconds - stamp->clock.offset.value_or(0);
}

int64_t seconds_in(const std::string& duration) {
  if (parse_number(duration) == 0.) return 0;
  const TimeStep step = parse_duration(duration, Calendar(""));
  if (step.months != 0) reject("the duration '{}' has no fixed length; give it in days, such as 30d", duration);
  if (step.size < 0 || step.size > 1e12 || std::abs(step.size - std::round(step.size)) > 1e-6)
    reject("the duration '{}' must be a whole number of seconds, and not negative", duration);
  return std::llround(step.size);
}

}  // namespace fieldcast
