// Tables in any of their containers: text, gzip, zip and Parquet.
#include <algorithm>
#include <array>

#include "base/check.h"
#include "base/scratch.h"
#include "base/text.h"
#include "data/labels.h"
#include "data/table_arrays.h"
#include "data/tables/layout.h"
#include "data/tables/numbers.h"
#include "data/tables/parts.h"
#include "fieldcast/files.h"
#include "io/formats.h"
#include "io/meshes.h"
#include "io/text_stream.h"
#include "io/zip_archive.h"

namespace fieldcast {
namespace {

constexpr int64_t kRowsInPart = 1 << 18;

std::string extension_of(const Path& path) { return lower_case(path.extension().string()); }

bool has_array_signature(std::string_view start) {
  return std::ranges::any_of(std::array{"CDF\x01", "CDF\x02", "CDF\x05", "\x89HDF", "\x93NUM", "MATLAB 5", "MATLAB 7"},
                             [&](std::string_view signature) { return start.starts_with(signature); });
}

// Text files count only where there is no other table, since most are notes.
std::vector<std::string> tables_in(const io::ZipArchive& archive) {
  std::vector<std::string> tables;
  std::vector<std::string> texts;
  for (const auto& [name, size] : archive.members()) {
    if (extension_of(name) == ".csv" || extension_of(name) == ".tsv") tables.push_back(name);
    if (extension_of(name) == ".txt") texts.push_back(name);
  }
  return tables.empty() ? texts : tables;
}

bool is_workbook(const io::ZipArchive& archive) {
  return std::ranges::any_of(archive.members(), [](const auto& member) {
    return member.name == "[Content_Types].xml" || member.name == "content.xml";
  });
}

std::vector<std::string> zipped_tables(const Path& path, Observer& observer) {
  const io::ZipArchive archive(path);
  std::vector<std::string> names = tables_in(archive);
  if (is_workbook(archive)) reject("{} is a workbook; save its sheet as CSV", path.string());
  if (names.empty()) reject("{} is a zip archive with no .csv, .tsv or .txt file; name a table", path.string());
  for (const auto& [name, size] : archive.members()) {
    if (std::ranges::count(names, name) == 0)
      observer.note(fmt::format("left out {} in {}: it is not named as a table", name, path.string()));
  }
  return names;
}

// The files of a partitioned set lack the columns that their folders give, as in variable=rain/part-0.parquet.
void add_partition_columns(Table& table, const Path& path, const io::CsvReading& reading) {
  Path folder = std::filesystem::absolute(path).lexically_normal().parent_path();
  for (; split(folder.filename().string(), '=').size() == 2; folder = folder.parent_path()) {
    const std::vector<std::string> sides = split(folder.filename().string(), '=');
    if (!reading.is_known(sides[0]) || tables::find_column(table, sides[0]) != nullptr) continue;
    table.columns.push_back({sides[0], {}, at::zeros(table.rows(), at::kInt), {io::partition_value(sides[1])}});
  }
}

// The tables of a zip archive. Any other file holds one, with no name.
std::vector<std::string> members_of(const Path& path, Observer& observer) {
  if (std::filesystem::is_directory(path)) reject("{} is a folder; name the files in it", path.string());
  return io::is_zip(path) ? zipped_tables(path, observer) : std::vector<std::string>{""};
}

void read_member(const Path& path, const io::CsvReading& reading, bool in_parts,
                 const std::function<void(Table)>& use) {
  const std::string start = read_bytes(path, 8);
  if (has_array_signature(start)) reject("{} holds arrays, not a table; name a CSV file", path.string());
  if (!start.starts_with("PAR1")) return io::read_csv(path, reading, in_parts, use);
  Table table = io::read_parquet(path);
  add_partition_columns(table, path, reading);
  use(std::move(table));
}

io::CsvReading of_only_table(const Path& path, io::CsvReading reading) {
  Observer silent;
  const std::vector<std::string> members = members_of(path, silent);
  if (members.size() > 1)
    reject("{} holds {} tables, where one is needed; unpack it, and name one", path.string(), members.size());
  reading.member = members[0];
  return reading;
}

Table read_one_table(const Path& path, const io::CsvReading& reading) {
  Table whole;
  read_member(path, of_only_table(path, reading), false, [&](Table table) { whole = std::move(table); });
  return whole;
}

// Only a table with no rows at all has a part with none.
void read_parts(const Path& path, const io::CsvReading& reading, const TableUse& use) {
  const int64_t most = block_size(kRowsInPart);
  Table empty;
  int64_t count = 0;
  read_member(path, of_only_table(path, reading), true, [&](const Table& table) {
    count += table.rows();
    if (count == 0) empty = table;
    for (const IndexRange rows : ranges_of(table.rows(), most))
      rows.size() == table.rows() ? use(table) : use(tables::rows_of(table, rows));
  });
  if (count == 0) use(empty);
}

io::CsvReading with_roles(const TableReading& reading) {
  return {[&](std::string_view heading) { return !tables::role_of_heading(heading, reading).empty(); },
          "it needs such as station,lon,lat,time,variable,value, or --columns to name its own", reading.encoding};
}

// Whether a cell could head a column of any name. The header of such a table is the line with the most words.
bool is_word(std::string_view heading) {
  const std::string key = tables::Heading(heading).key;
  return !key.empty() && std::isdigit(static_cast<unsigned char>(key[0])) == 0 && !tables::looks_numeric(heading);
}

bool is_parquet_name(const Path& path) { return extension_of(path) == ".parquet"; }

io::CsvWriting table_writing(const Path& path) {
  const bool packed = extension_of(path) == ".gz";
  const std::string extension = extension_of(packed ? path.stem() : path);
  if (extension != ".csv" && extension != ".tsv" && !extension.empty() && !is_parquet_name(path))
    reject("cannot write a table to {}: name a file that ends in .csv, .tsv, .csv.gz or .parquet", path.string());
  return {extension == ".tsv" ? '\t' : ',', packed};
}

}  // namespace

Dataset io::read_table_of_places(const Path& path) {
  const CsvReading reading{[](std::string_view heading) { return !axis_of_heading(heading).empty(); },
                           "it needs UTF-8 text with columns x [, y, z] or lon, lat"};
  std::vector<Dataset> parts;
  read_parts(path, reading, [&](const Table& table) { parts.push_back(places_table(table)); });
  Dataset places = parts[0];
  for (size_t a = 0; a < places.arrays.size(); ++a) {
    std::vector<Tensor> columns(parts.size());
    std::ranges::transform(parts, columns.begin(), [&](Dataset& part) { return std::move(part.arrays[a].values); });
    places.arrays[a].values = at::cat(columns);
  }
  return places;
}

Dataset io::read_table_of_forcing(const Path& path, const std::string& calendar) {
  return forcing_table(read_one_table(path, {is_word, "it needs UTF-8 text with columns such as time,heating"}),
                       calendar);
}

Dataset io::read_table_of_parameters(const Path& path, Observer& observer) {
  return parameter_table(read_one_table(path, {is_word, "it needs UTF-8 text with columns such as run,viscosity"}),
                         observer);
}

bool is_table(const Path& path) {
  if (!std::filesystem::is_regular_file(path) || io::is_mesh_file(path)) return false;
  if (io::is_zip(path)) {
    const io::ZipArchive archive(path);
    return !tables_in(archive).empty() || is_workbook(archive);
  }
  const std::string start = io::start_of_text({path}, 4096);
  if (has_array_signature(start)) return false;
  const std::string extension = extension_of(path.extension() == ".gz" ? path.stem() : path);
  if (extension == ".csv" || extension == ".tsv" || extension == ".txt" || start.starts_with("PAR1")) return true;
  return start.find('\0') == std::string::npos && start.find_first_of(",;\t|") != std::string::npos;
}

Table read_table(const Path& path, const TableReading& reading) { return read_one_table(path, with_roles(reading)); }

TableInParts read_table_in_parts(const Path& path, const TableReading& reading) {
  return [path, reading](const TableUse& use) { read_parts(path, with_roles(reading), use); };
}

Readings read_readings(const std::vector<Path>& paths, const TableReading& reading, Observer& observer) {
  io::CsvReading csv = with_roles(reading);
  csv.may_be_numbers = [&](std::string_view heading) {
    const std::string role = tables::role_of_heading(heading, reading);
    return reading.decimal != "comma" && (role.empty() || role == "value");
  };
  std::vector<Table> all;
  for (const Path& path : paths) {
    for (const std::string& member : members_of(path, observer)) {
      csv.member = member;
      read_member(path, csv, false, [&](Table table) { all.push_back(std::move(table)); });
    }
  }
  return to_readings(all, reading, observer);
}

void check_table_output(const Path& path) {
  table_writing(path);
  require_writable(path);
}

void write_table(const Path& path, const Table& table) {
  write_table_in_parts(path, [&](const TableUse& use) { use(table); });
}

void write_table_in_parts(const Path& path, const TableInParts& parts) {
  const io::CsvWriting writing = table_writing(path);
  replace_file(path, [&](const Path& temporary) {
    is_parquet_name(path) ? io::write_parquet(temporary, parts) : io::write_csv(temporary, parts, writing);
  });
}

}  // namespace fieldcast
