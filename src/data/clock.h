#pragma once

#include <optional>
#include <string>

#include "data/calendar.h"
#include "fieldcast/runs.h"

namespace fieldcast {

constexpr double kSecondsPerDay = 86400;

/// What the numbers on a time axis mean: dates (`hours since 1970-01-01`), durations (`s`), or plain numbers.
class Clock {
 public:
  /// Throws `InputError` for a date or a calendar that it cannot read.
  Clock(const std::string& units, const std::string& calendar);

  [[nodiscard]] bool dated() const { return origin_.has_value(); }
  [[nodiscard]] bool has_unit() const { return unit_seconds_ > 0; }
  /// What a time is multiplied by to compare it with `TimeStep::size`.
  [[nodiscard]] double unit_size() const { return has_unit() ? unit_seconds_ : 1; }
  /// The units of a difference between two times.
  [[nodiscard]] const std::string& unit_name() const { return unit_name_; }
  [[nodiscard]] const Calendar& calendar() const { return calendar_; }

  /// Days on the calendar's own count, and back. For dated clocks.
  [[nodiscard]] double to_day(double time) const;
  [[nodiscard]] double from_day(double day) const;

  /// Months on the calendar's own count, the fraction being the share of that month that has passed.
  [[nodiscard]] double to_month(double time) const;
  /// A step in this clock's units; for months, their mean length.
  [[nodiscard]] double length_of(const TimeStep& step) const { return step.size / (step.in_seconds ? unit_size() : 1); }
  [[nodiscard]] double advanced(double time, double steps, const TimeStep& step) const;
  /// An ISO date and time, to the second. For dated clocks.
  [[nodiscard]] std::string stamp(double time) const;
  /// For messages.
  [[nodiscard]] std::string label(double time) const;

 private:
  [[nodiscard]] double add_months(double day, double months) const;

  Calendar calendar_;
  std::string unit_name_;
  double unit_seconds_ = 0;
  int64_t unit_months_ = 0;
  std::optional<double> origin_;
};

/// The day, on the calendar's own count, of an ISO date or time.
std::optional<double> parse_day(const std::string& written, const Calendar& calendar);

/// Such as "6 hours", "1 month" or "0.5".
std::string describe(const TimeStep& step);

/// A duration with a unit, such as `36h` or `3mo`. Throws `InputError` for any other text.
TimeStep parse_duration(const std::string& duration, const Calendar& calendar);

/// How many steps make a duration such as `36h` or `2d`. A bare number is in the clock's units.
double steps_in(const std::string& duration, const Clock& clock, const TimeStep& step);

}  // namespace fieldcast
