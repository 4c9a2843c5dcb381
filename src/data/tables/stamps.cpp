#include "data/tables/stamps.h"

#include <algorithm>
#include <string>

#include "base/text.h"
#include "data/calendar.h"

namespace fieldcast::tables {
namespace {

constexpr std::string_view kDigits = "0123456789", kLetters = "abcdefghijklmnopqrstuvwxyz";

// These take from the front of `rest`.
std::string_view take_all(std::string_view& rest, std::string_view letters) {
  const std::string_view taken = rest.substr(0, rest.find_first_not_of(letters));
  rest.remove_prefix(taken.size());
  return taken;
}

bool take(std::string_view& rest, std::string_view word) {
  if (!rest.starts_with(word)) return false;
  rest.remove_prefix(word.size());
  return true;
}

int64_t value_of(std::string_view digits) {
  int64_t value = 0;
  for (const char digit : digits.substr(0, 9)) value = 10 * value + (digit - '0');
  return value;
}

// H, H:MM, H:MM:SS.fff, HMM, HHMM or HHMMSS.
std::optional<int64_t> take_clock(std::string_view& rest) {
  const std::string_view run = take_all(rest, kDigits);
  if (run.empty() || run.size() > 6) return std::nullopt;
  const size_t hour_digits = 2 - run.size() % 2;
  std::array<int64_t, 3> parts{value_of(run.substr(0, hour_digits))};
  size_t count = 1;
  for (size_t at = hour_digits; at < run.size(); at += 2) parts.at(count++) = value_of(run.substr(at, 2));
  while (run.size() <= 2 && count < 3 && take(rest, ":")) {
    const std::string_view part = take_all(rest, kDigits);
    if (part.size() != 2) return std::nullopt;
    parts.at(count++) = value_of(part);
  }
  int64_t seconds = 3600 * parts[0] + 60 * parts[1] + parts[2];
  if (count == 3 && (take(rest, ".") || take(rest, ",")) && take_all(rest, kDigits) >= "5") ++seconds;
  if (parts[1] > 59 || parts[2] > 60 || seconds > 86400) return std::nullopt;
  return seconds;
}

bool take_field(std::string_view& rest, Stamp& stamp, size_t index) {
  constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
  if (const std::string_view run = take_all(rest, kDigits); !run.empty()) {
    stamp.fields.at(index) = value_of(run);
    stamp.digits.at(index) = static_cast<int>(run.size());
    return run.size() <= 4;
  }
  const std::string_view word = take_all(rest, kLetters);
  const auto* const month =
      std::ranges::find_if(kMonths, [&](std::string_view name) { return name.starts_with(word); });
  stamp.fields.at(index) = month - kMonths.begin() + 1;
  return word.size() >= 3 && month != kMonths.end();
}

bool take_date(std::string_view& rest, Stamp& stamp) {
  if (const size_t run = std::min(rest.find_first_not_of(kDigits), rest.size()); run >= 8) {
    stamp.fields = {value_of(rest.substr(0, 4)), value_of(rest.substr(4, 2)), value_of(rest.substr(6, 2))};
    stamp.digits = {4, 2, 2};
    rest.remove_prefix(8);
    // Narrow enough that seconds since 1970 do not pass for dates.
    return run % 2 == 0 && stamp.fields[0] >= (run == 8 ? 1600 : 1900) && stamp.fields[0] <= 2200;
  }
  if (!take_field(rest, stamp, 0)) return false;
  const std::string_view separator = take_all(rest, "-/., ");
  if (!take_field(rest, stamp, 1)) return false;
  if (rest.empty() && stamp.digits[0] == 4 && separator == "-") {
    stamp.fields[2] = stamp.digits[2] = 1;
    return true;
  }
  take_all(rest, "-/., ");
  return take_field(rest, stamp, 2);
}

}  // namespace

std::optional<int64_t> Stamp::day(Order order) const {
  static const Calendar calendar("proleptic_gregorian");
  constexpr std::array<std::array<size_t, 3>, 3> kPlaces{{{0, 1, 2}, {2, 1, 0}, {2, 0, 1}}};
  const auto [y, m, d] = kPlaces.at(static_cast<size_t>(order));
  if ((digits[y] != 2 && digits[y] != 4) || digits[m] > 2 || digits[d] == 0 || digits[d] > 2) return std::nullopt;
  // POSIX's rule for years of two digits.
  const Date date{fields[y] + (digits[y] == 4 ? 0 : fields[y] < 69 ? 2000 : 1900), fields[m], fields[d]};
  if (!calendar.contains(date)) return std::nullopt;
  return (calendar.day_of(date) - calendar.day_of({1970, 1, 1})) * 86400;
}

std::optional<int64_t> scan_offset(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  std::string_view rest = lower;
  if ((take(rest, "z") || take(rest, "utc") || take(rest, "gmt")) && rest.empty()) return 0;
  const bool behind = take(rest, "-");
  if (!behind && !take(rest, "+")) return std::nullopt;
  const auto size = take_clock(rest);
  if (!size || *size > 14 * 3600 || !rest.empty()) return std::nullopt;
  return behind ? -*size : *size;
}

std::optional<TimeOfDay> scan_time_of_day(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  std::string_view rest = lower;
  const auto seconds = take_clock(rest);
  if (!seconds) return std::nullopt;
  TimeOfDay time{*seconds, std::nullopt};
  if (rest == ".0") return time;
  while (take(rest, " ") || take(rest, "\u202f")) continue;
  constexpr int64_t kHalfDay = 43200;
  if (const bool morning = take(rest, "am"); morning || take(rest, "pm")) {
    if (time.seconds >= kHalfDay + 3600) return std::nullopt;
    time.seconds = time.seconds % kHalfDay + (morning ? 0 : kHalfDay);
  }
  if (rest.empty()) return time;
  time.offset = scan_offset(rest);
  return time.offset ? std::optional(time) : std::nullopt;
}

std::optional<Stamp> scan_stamp(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  std::string_view rest = lower;
  Stamp stamp;
  if (!take_date(rest, stamp)) return std::nullopt;
  if (rest.empty() || rest == "z") return stamp;
  take_all(rest, "t_, ");
  const auto clock = scan_time_of_day(rest);
  if (!clock) return std::nullopt;
  stamp.timed = true;
  stamp.clock = *clock;
  return stamp;
}

}  // namespace fieldcast::tables
