#include "data/clock.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <regex>

#include "base/check.h"
#include "base/text.h"

namespace fieldcast {
namespace {

struct Unit {
  std::string_view name, brief, letter;
  double seconds;
  int64_t months;
};
constexpr std::array kUnits{Unit{"year", "yr", "y", 0, 12},
                            Unit{"month", "mon", "mo", 0, 1},
                            Unit{"week", "wk", "w", 604800, 0},
                            Unit{"day", "day", "d", kSecondsPerDay, 0},
                            Unit{"hour", "hr", "h", 3600, 0},
                            Unit{"minute", "min", "min", 60, 0},
                            Unit{"second", "sec", "s", 1, 0},
                            Unit{"millisecond", "msec", "ms", 1e-3, 0},
                            Unit{"microsecond", "usec", "us", 1e-6, 0},
                            Unit{"nanosecond", "nsec", "ns", 1e-9, 0}};

const Unit* find_unit(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  const std::string singular = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
  const auto* const found = std::ranges::find_if(
      kUnits, [&](const Unit& unit) { return word == unit.letter || singular == unit.name || singular == unit.brief; });
  return found == kUnits.end() ? nullptr : found;
}

double seconds_of(const Unit& unit, const Calendar& calendar) {
  return unit.seconds + static_cast<double>(unit.months) * calendar.year_length() / 12 * kSecondsPerDay;
}

// Where month number `month` (12 · year + month − 1) begins.
double month_start(const Calendar& calendar, double month) {
  const double year = std::floor(month / 12);
  return static_cast<double>(calendar.day_of({std::llround(year), std::llround(month - 12 * year) + 1, 1}));
}

double month_of_day(const Calendar& calendar, double day) {
  const Date date = calendar.date_of(static_cast<int64_t>(std::floor(day)));
  const auto month = static_cast<double>(12 * date.year + date.month - 1);
  const double start = month_start(calendar, month);
  return month + (day - start) / (month_start(calendar, month + 1) - start);
}

}  // namespace

std::optional<double> parse_day(const std::string& written, const Calendar& calendar) {
  static const std::regex pattern(R"((-?\d{1,6})(?:-(\d\d?)(?:-(\d\d?))?)?)"
                                  R"((?:[ t]+(\d\d?)(?::(\d\d?)(?::(\d\d?(?:\.\d*)?))?)?)?)"
                                  R"( *(?:z|utc|gmt|([-+]?)(\d\d?)(?::?(\d\d))?)?)");
  constexpr size_t kLongest = 64;  // std::regex recurses on each character
  const std::string text = lower_case(written);
  std::smatch parts;
  if (text.size() > kLongest || !std::regex_match(text, parts, pattern)) return std::nullopt;
  const auto part = [&](size_t index, double absent) { return parse_number(parts.str(index)).value_or(absent); };
  const Date date{std::llround(part(1, 0)), std::llround(part(2, 1)), std::llround(part(3, 1))};
  if (!calendar.contains(date)) return std::nullopt;
  const double zone = (parts[7] == "-" ? -1 : 1) * (part(8, 0) * 3600 + part(9, 0) * 60);
  return static_cast<double>(calendar.day_of(date)) +
         (part(4, 0) * 3600 + part(5, 0) * 60 + part(6, 0) - zone) / kSecondsPerDay;
}

Clock::Clock(const std::string& units, const std::string& calendar) : calendar_(calendar) {
  constexpr std::string_view kSince = " since ";
  const std::string text = lower_case(units);
  const size_t since = text.find(kSince);
  unit_name_ = trimmed(units.substr(0, since));
  if (const Unit* const unit = find_unit(unit_name_)) {
    unit_seconds_ = seconds_of(*unit, calendar_);
    unit_months_ = unit->months;
  }
  if (since == std::string::npos) return;
  const std::string reference(trimmed(text.substr(since + kSince.size())));
  // A solver's "seconds since start" names no date.
  if (std::ranges::none_of(reference, [](char letter) { return letter >= '0' && letter <= '9'; })) return;
  origin_ = parse_day(reference, calendar_);
  if (!origin_ || !has_unit())
    reject("cannot read the time units '{}'; write them like 'hours since 1970-01-01'", units);
}

double Clock::add_months(double day, double months) const {
  const double start = std::floor(month_of_day(calendar_, day));
  const double into_month = day - month_start(calendar_, start);
  const bool last_day = day >= month_start(calendar_, start + 1) - 1;
  const auto after = [&](double whole) {
    const double begin = month_start(calendar_, start + whole);
    const double on_last_day = month_start(calendar_, start + whole + 1) - 1 + (day - std::floor(day));
    return last_day ? on_last_day : std::min(begin + into_month, on_last_day);
  };
  const double whole = std::floor(months);
  return std::lerp(after(whole), after(whole + 1), months - whole);
}

double Clock::to_day(double time) const {
  constexpr double kFarthestDay = 4e8;  // a million years
  const double elapsed = time * unit_seconds_ / kSecondsPerDay;
  if (!(std::abs(elapsed) < kFarthestDay))
    reject("the time {} {} is not a date; check the time units", time, unit_name_);
  const double origin = origin_.value_or(0);
  return unit_months_ > 0 ? add_months(origin, time * static_cast<double>(unit_months_)) : origin + elapsed;
}

double Clock::from_day(double day) const {
  const double origin = origin_.value_or(0);
  if (unit_months_ > 0) {
    return (month_of_day(calendar_, day) - month_of_day(calendar_, origin)) / static_cast<double>(unit_months_);
  }
  // Day counts near a million resolve about 10 µs.
  return std::round((day - origin) * kSecondsPerDay * 1e3) / 1e3 / unit_seconds_;
}

double Clock::to_month(double time) const { return month_of_day(calendar_, to_day(time)); }

double Clock::advanced(double time, double steps, const TimeStep& step) const {
  if (step.months > 0 && dated()) {
    const double months = steps * static_cast<double>(step.months);
    return unit_months_ > 0 ? time + months / static_cast<double>(unit_months_)
                            : from_day(add_months(to_day(time), months));
  }
  return time + steps * length_of(step);
}

std::string Clock::stamp(double time) const {
  const double seconds = std::round(to_day(time) * kSecondsPerDay);
  const double day = std::floor(seconds / kSecondsPerDay);
  const Date date = calendar_.date_of(std::llround(day));
  const int64_t second = std::llround(seconds - day * kSecondsPerDay);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", date.year, date.month, date.day, second / 3600,
                     second / 60 % 60, second % 60);
}

std::string Clock::label(double time) const {
  if (!dated()) return std::string(trimmed(fmt::format("{:.10g} {}", time, unit_name_)));
  const std::string text = stamp(time);
  return text.substr(0, text.find("T00:00:00"));
}

std::string describe(const TimeStep& step) {
  if (!step.in_seconds) return fmt::format("{:.6g}", step.size);
  for (const Unit& unit : kUnits) {
    const double count = unit.months > 0 ? static_cast<double>(step.months) / static_cast<double>(unit.months)
                                         : step.size / unit.seconds;
    if (count > 0.5 && std::abs(count - std::round(count)) < 1e-6) {
      return fmt::format("{:.6g} {}{}", count, unit.name, count > 1.5 ? "s" : "");
    }
  }
  return fmt::format("{:.6g} seconds", step.size);
}

TimeStep parse_duration(const std::string& duration, const Calendar& calendar) {
  const size_t split = duration.find_last_of("0123456789.") + 1;
  const auto count = parse_number(duration.substr(0, split));
  const Unit* const unit = find_unit(duration.substr(split));
  if (!count || unit == nullptr) reject("cannot read the duration '{}'; write it like 90min, 36h or 2d", duration);
  return {*count * seconds_of(*unit, calendar), std::llround(*count * static_cast<double>(unit->months)), true};
}

double steps_in(const std::string& duration, const Clock& clock, const TimeStep& step) {
  if (const auto bare = parse_number(duration)) return *bare * (step.in_seconds ? clock.unit_size() : 1) / step.size;
  const double seconds = parse_duration(duration, clock.calendar()).size;
  if (!step.in_seconds)
    reject("the duration '{}' has a unit, but the model's times had none; give a bare number", duration);
  return seconds / step.size;
}

}  // namespace fieldcast
