#include "data/calendar.h"

#include <cmath>
#include <map>

#include "base/check.h"
#include "base/text.h"

namespace fieldcast {
namespace {

constexpr Date kGregorianReform{1582, 10, 15};

int64_t floored(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }

}  // namespace

Calendar::Calendar(const std::string& name) {
  static const std::map<std::string, Kind> kinds{{"", Kind::kMixed},          {"standard", Kind::kMixed},
                                                 {"gregorian", Kind::kMixed}, {"proleptic_gregorian", Kind::kGregorian},
                                                 {"julian", Kind::kJulian},   {"noleap", Kind::kNoLeap},
                                                 {"365_day", Kind::kNoLeap},  {"all_leap", Kind::kAllLeap},
                                                 {"366_day", Kind::kAllLeap}, {"360_day", Kind::kEvenMonths}};
  const auto found = kinds.find(lower_case(name));
  if (found == kinds.end()) {
    reject("unknown calendar '{}'; use standard, proleptic_gregorian, julian, noleap, all_leap or 360_day", name);
  }
  kind_ = found->second;
}

int64_t Calendar::day_of(Date date) const {
  if (kind_ == Kind::kEvenMonths) return date.year * 360 + (date.month - 1) * 30 + date.day - 1;
  // Years that begin in March have their leap day last.
  const int64_t year = date.year - (date.month <= 2 ? 1 : 0);
  const int64_t days = 365 * year + (153 * ((date.month + 9) % 12) + 2) / 5 + date.day - 1;
  if (kind_ == Kind::kNoLeap) return days;
  if (kind_ == Kind::kAllLeap) return days + year;
  if (kind_ == Kind::kJulian || (kind_ == Kind::kMixed && date < kGregorianReform)) return days + floored(year, 4) - 2;
  return days + floored(year, 4) - floored(year, 100) + floored(year, 400);
}

Date Calendar::date_of(int64_t day) const {
  Date date{static_cast<int64_t>(std::floor(static_cast<double>(day) / year_length())) + 2, 1, 1};
  while (day_of(date) > day) --date.year;
  date.month = 12;
  while (day_of(date) > day) --date.month;
  date.day = 31;
  while (day_of(date) > day) --date.day;
  return date;
}

bool Calendar::contains(Date date) const {
  return date.month >= 1 && date.month <= 12 && date.day >= 1 && date.day <= 31 && date_of(day_of(date)) == date;
}

double Calendar::year_length() const {
  switch (kind_) {
    case Kind::kJulian:
      return 365.25;
    case Kind::kNoLeap:
      return 365;
    case Kind::kAllLeap:
      return 366;
    case Kind::kEvenMonths:
      return 360;
    default:
      return 365.2425;
  }
}

}  // namespace fieldcast
