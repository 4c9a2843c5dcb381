#include "fieldcast/settings.h"

#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "base/text.h"

namespace fieldcast {
namespace {

Json checked(const Option& option, const Json& value) {
  const std::string shown = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  if (option.initial.is_boolean()) {
    if (!value.is_boolean()) reject("setting {} must be true or false, not {}", option.key, shown);
    return value;
  }
  if (option.initial.is_string()) {
    const std::string text = value.is_string() ? value.get<std::string>() : shown;
    if (!option.choices.empty() && std::ranges::count(option.choices, text) == 0) {
      reject("setting {} must be one of {}, not {}", option.key, fmt::join(option.choices, ", "), shown);
    }
    return text;
  }
  const bool whole = option.initial.is_number_integer();
  const double number = value.is_number() ? value.get<double>() : NAN;
  if (std::isnan(number) || number < option.least || number > option.most || (whole && number != std::floor(number))) {
    reject("setting {} must be a {}number from {} to {}, not {}", option.key, whole ? "whole " : "", option.least,
           option.most, shown);
  }
  return whole ? Json(static_cast<int64_t>(number)) : Json(number);
}

}  // namespace

Settings::Settings(const std::vector<Option>& options) : options_(&options) {
  for (const Option& option : options) values_[option.key] = option.initial;
}

const Option& Settings::find(const std::string& key) const {
  std::vector<std::string> keys;
  for (const Option& option : *options_) {
    if (option.key == key) return option;
    keys.push_back(option.key);
  }
  reject("unknown setting '{}'; the nearest is '{}' (`fieldcast options` lists them all)", key,
         nearest_word(key, keys));
}

void Settings::set(const std::string& key, const Json& value) {
  const Json accepted = checked(find(key), value);
  values_[key] = accepted;
}

void Settings::set_all(const Json& values, const std::string& prefix) {
  for (const auto& [key, value] : values.items()) {
    if (value.is_object()) {
      set_all(value, prefix + key + ".");
    } else {
      set(prefix + key, value);
    }
  }
}

void Settings::assign(const std::string& assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string::npos) reject("'{}' is not a setting: write KEY=VALUE", assignment);
  const std::string key(trimmed(assignment.substr(0, equals)));
  const std::string text(trimmed(assignment.substr(equals + 1)));
  const Json& initial = find(key).initial;
  if (const auto number = parse_number(text); number && initial.is_number()) {
    set(key, *number);
  } else if (const std::string word = lower_case(text); initial.is_boolean() && (word == "true" || word == "false")) {
    set(key, word == "true");
  } else {
    set(key, text);
  }
}

}  // namespace fieldcast
