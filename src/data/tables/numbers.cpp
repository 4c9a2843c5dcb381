#include "data/tables/numbers.h"

#include <algorithm>

#include "base/check.h"
#include "base/text.h"

namespace fieldcast::tables {
namespace {

// Signs and spaces as word processors and spreadsheets write them.
std::string in_ascii(std::string_view text) {
  std::string result(text);
  using Pair = std::pair<std::string_view, std::string_view>;
  for (const auto& [from, to] : {Pair{"\u2212", "-"}, Pair{"\u00a0", " "}, Pair{"\u202f", " "}, Pair{"\u2019", "'"}}) {
    for (size_t at = 0; (at = result.find(from)) != std::string::npos;) result.replace(at, from.size(), to);
  }
  return std::string(trimmed(result));
}

// The number, if `mark` is its decimal mark and any other marks stand between groups of three digits.
std::optional<double> with_mark(std::string_view text, char mark) {
  if (mark == '.' || text.find('.') == std::string_view::npos) {
    if (const auto number = parse_number(text)) return number;
  }
  std::string digits = in_ascii(text);
  const size_t start = std::min(digits.find_first_not_of("+-"), digits.size());
  const char* const separators = mark == '.' ? ", '" : ". '";
  size_t end = std::min(digits.find(mark), digits.size());
  if (digits.find_first_of(separators) < end) {
    while (end > start + 4 && digits.find_last_of(separators, end - 1) == end - 4) digits.erase(end -= 4, 1);
    if (end > start + 3 || digits[start] == '0') return std::nullopt;
  }
  if (digits.find_first_of(separators) != std::string::npos) return std::nullopt;
  std::ranges::replace(digits, ',', '.');
  return parse_number(digits);
}

// The mark of the first cell that only one mark can read, as with 0,5 but not 1,234; or 0.
char mark_shown(const Column& column) {
  for (const std::string& text : column.texts) {
    if (text.find_first_of(".,") == std::string::npos) continue;
    const bool point = with_mark(text, '.').has_value();
    if (point != with_mark(text, ',').has_value()) return point ? '.' : ',';
  }
  return 0;
}

char mark_of(const Table& table, const Column& column, const TableReading& reading) {
  const auto is_origin = [&](const Column& other) { return other.name == column.name && other.numbers.defined(); };
  if (std::ranges::any_of(table.columns, is_origin)) return '.';
  if (!reading.decimal.empty()) return reading.decimal == "comma" ? ',' : '.';
  if (const char own = mark_shown(column)) return own;
  const auto holds = [&](char mark) {
    return std::ranges::any_of(column.texts,
                               [&](const std::string& text) { return text.find(mark) != std::string::npos; });
  };
  const bool commas = holds(',');
  if (!commas && (table.separator == ',' || !holds('.'))) return '.';
  bool point = false;
  bool comma = false;
  for (const Column& other : table.columns) {
    const char mark = mark_shown(other);
    point |= mark == '.';
    comma |= mark == ',';
  }
  // Positions are often written with points in a table that has commas elsewhere, so they prove little.
  if (commas) return comma || (table.separator == ';' && !point) ? ',' : point && table.separator == ',' ? '.' : 0;
  return comma ? 0 : '.';
}

}  // namespace

std::vector<double> missing_numbers(const TableReading& reading) {
  std::vector<double> codes;
  for (const std::string& code : reading.missing) {
    if (const auto number = parse_number(code)) codes.push_back(*number);
  }
  return codes;
}

bool looks_numeric(std::string_view text) { return with_mark(text, '.') || with_mark(text, ','); }

NumberReader::NumberReader(const Table& table, const Column& column, const TableReading& reading)
    : table_(table),
      column_(column),
      reading_(reading),
      codes_(missing_numbers(reading)),
      mark_(mark_of(table, column, reading)) {}

std::optional<double> NumberReader::plain(std::string_view text) const {
  if (mark_ != 0) return with_mark(text, mark_);
  const auto number = with_mark(text, '.');
  return number == with_mark(text, ',') ? number : std::nullopt;
}

Number NumberReader::read(std::string_view text) const {
  using enum Number::Kind;
  text = trimmed(text);
  if (const auto number = plain(text)) {
    return std::ranges::find(codes_, *number) == codes_.end() ? Number{*number, kPlain} : Number{NAN, kCoded};
  }
  if (is_blank(text)) return {NAN, kBlank};
  if (std::ranges::find(reading_.missing, text) != reading_.missing.end()) return {NAN, kCoded};
  const std::string& rule = reading_.censored;
  if (rule.empty() || (text[0] != '<' && text[0] != '>')) return {};
  const auto limit = plain(trimmed(text.substr(text.substr(1).starts_with('=') ? 2 : 1)));
  if (!limit) return {};
  if (rule == "missing") return {NAN, kCensored};
  return {*limit * (text[0] == '>' || rule == "limit" ? 1 : rule == "half" ? 0.5 : 0), kCensored};
}

double NumberReader::at(int64_t row) const {
  const Number number = read(cell(column_, row));
  if (number.kind == Number::Kind::kText) reject_cell(row);
  return number.value;
}

void NumberReader::reject_cell(int64_t row) const {
  const std::string text = name_in(table_, column_, row);
  const std::string start = fmt::format("{}: '{}' in column {}", table_.place(row), text, column_.name);
  if (looks_numeric(text) && mark_ == 0) {
    reject("{} may have a decimal mark or a thousands mark; say which is decimal with --decimal point or comma", start);
  }
  if (looks_numeric(text)) {
    reject("{} does not fit the column's decimal {}; use one mark throughout, or name it with --decimal", start,
           mark_ == '.' ? "point" : "comma");
  }
  if (reading_.censored.empty() && (text.starts_with('<') || text.starts_with('>'))) {
    reject("{} is a limit and not a number; choose a rule with --censored half, limit, zero or missing", start);
  }
  reject("{} is not a number; write it like -1234.5, declare it with --missing, or choose other --variables", start);
}

}  // namespace fieldcast::tables
