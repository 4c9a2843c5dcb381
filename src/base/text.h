#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fieldcast {

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
/// The trimmed pieces between separators.
std::vector<std::string> split(std::string_view text, char separator);
/// The finite number that is the whole of `text`, whatever the locale.
std::optional<double> parse_number(std::string_view text);
/// The candidate with the least edit distance from `word`.
std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace fieldcast
