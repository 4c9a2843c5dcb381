#include "data/tables/times.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "base/check.h"
#include "base/tensors.h"
#include "base/text.h"
#include "data/clock.h"
#include "data/tables/stamps.h"

namespace fieldcast {
namespace {

constexpr int64_t kDay = 86400;
// Where a month's last day lies on the even axis, and how long it is there.
constexpr int64_t kLastDayAt = 30 * kDay, kLastDayLength = kMonthSeconds - kLastDayAt;

// Months count from January 1970.
int64_t month_start(int64_t month) {
  namespace chrono = std::chrono;
  const chrono::sys_days day = (chrono::year(1970) / 1 + chrono::months(month)) / 1;
  return day.time_since_epoch().count() * kDay;
}

int64_t even_month_of(int64_t time) { return time / kMonthSeconds - (time % kMonthSeconds < 0 ? 1 : 0); }

}  // namespace

std::string iso_time(int64_t seconds) {
  static const Clock clock(kEpochUnits, "proleptic_gregorian");
  return clock.stamp(static_cast<double>(seconds));
}

std::string describe_seconds(int64_t seconds) {
  return seconds == 0
             ? "0"
             : describe(TimeStep{static_cast<double>(seconds), is_months(seconds) ? seconds / kMonthSeconds : 0, true});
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

std::vector<int64_t> times_of(const Runs& runs) {
  const Clock clock(runs.time_units, runs.calendar);
  if (runs.count() != 1 || !clock.dated()) reject("{} must be one series with dates", runs.source);
  const Calendar real("proleptic_gregorian");
  std::vector<int64_t> times;
  for (const double time : to_vector<double>(runs.times)) {
    const std::string stamp = clock.stamp(time);
    if (!parse_day(stamp, real)) {
      reject("{} has the time {} of the calendar {}, and stations know only real dates; convert the calendar",
             runs.source, stamp, runs.calendar);
    }
    times.push_back(parse_time(stamp));
  }
  return times;
}

int64_t seconds_or_months_in(const std::string& duration) {
  const TimeStep step = parse_number(duration) ? TimeStep() : parse_duration(duration, Calendar(""));
  if (step.months == 0) return seconds_in(duration);
  if (step.months < 0 || step.size > 1e12 || std::llround(step.size) != step.months * kMonthSeconds)
    reject("the duration '{}' must be a whole number of months, and not negative", duration);
  return step.months * kMonthSeconds;
}

int64_t calendar_step(int64_t usual, std::span<const int64_t> times) {
  const int64_t months = (usual + kMonthSeconds / 2) / kMonthSeconds;
  if (months == 0 || 10 * std::abs(usual - months * kMonthSeconds) > kMonthSeconds) return usual;
  // Every 28 or 30 days is not monthly.
  const bool even = std::ranges::all_of(times, [&](int64_t time) { return (time - times[0]) % usual == 0; });
  return even ? usual : months * kMonthSeconds;
}

int64_t on_even_months(int64_t time) {
  int64_t month = even_month_of(time) + 1;
  while (month_start(month) > time) --month;
  const int64_t into_last = time - (month_start(month + 1) - kDay);
  return month * kMonthSeconds +
         (into_last < 0 ? time - month_start(month) : kLastDayAt + into_last * kLastDayLength / kDay);
}

int64_t from_even_months(int64_t time) {
  const int64_t month = even_month_of(time);
  const int64_t into = time - month * kMonthSeconds;
  const int64_t last_day = month_start(month + 1) - kDay;
  if (into < kLastDayAt) return std::min(month_start(month) + into, last_day);
  return last_day + ((into - kLastDayAt) * kDay + kLastDayLength - 1) / kLastDayLength;
}

}  // namespace fieldcast
