#include "fieldcast/files.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "base/check.h"
#include "base/text.h"
#include "data/naming.h"
#include "data/tables/layout.h"
#include "io/formats.h"
#include "io/text_stream.h"

namespace fieldcast {
namespace {

Dataset read_npy(const Path& path) {
  const Array array = io::parse_npy(read_bytes(path), path.stem().string(), path.string());
  if (!array.values.defined()) reject("{} holds text or records; save plain numbers", path.string());
  return {path.string(), {array}, {{kBareArray, true}}};
}

bool has_array_signature(std::string_view start) {
  return std::ranges::any_of(
      std::array{"CDF\x01", "CDF\x02", "CDF\x05", "\x89HDF", "\x93NUM", "PK\x03\x04", "PK\x05\x06"},
      [&](std::string_view signature) { return start.starts_with(signature); });
}

// Nothing for a file that is not one of the binary formats.
std::optional<Dataset> read_binary(const Path& path) {
  if (std::filesystem::is_directory(path)) {
    reject("{} is a folder; name the files in it (a Zarr store converts with xarray's to_netcdf)", path.string());
  }
  const std::string start = read_bytes(path, 8);
  if (start.empty()) reject("{} is empty", path.string());
  if (start.starts_with("CDF") || start.starts_with("\x89HDF")) return io::read_netcdf(path);
  if (start.starts_with("\x93NUMPY")) return read_npy(path);
  if (start.starts_with("PK\x03\x04") || start.starts_with("PK\x05\x06")) return io::read_npz(path);
  if (start.starts_with("GRIB")) reject("{} is GRIB; convert it with `cdo -f nc copy`", path.string());
  if (start.starts_with("MATLAB")) reject("{} is a MATLAB file; save its arrays as NetCDF or .npz", path.string());
  if (start.starts_with("\x1f\x8b") && !is_table(path))
    reject("{} is compressed with gzip; unpack it first", path.string());
  return std::nullopt;
}

std::vector<Dataset> read_all(const std::vector<Path>& paths, const Reading& reading, Observer& observer) {
  std::vector<Dataset> datasets;
  std::set<Path> seen;
  for (const Path& path : paths) {
    datasets.push_back(read_dataset(path));
    // The copy of a run could land in validation, and flatter the scores.
    if (!seen.insert(std::filesystem::canonical(path)).second)
      reject("{} is named twice; name each file once", path.string());
  }
  if (!reading.parameters.empty()) datasets.push_back(io::read_csv_parameters(reading.parameters, observer));
  return datasets;
}

using Writer = void (*)(const Path&, const Dataset&);

Writer writer_for(const Path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".nc" || extension == ".nc4" || extension.empty()) return io::write_netcdf;
  if (extension == ".npz") return io::write_npz;
  if (extension == ".csv") return io::write_csv_arrays;
  reject("cannot write {}: name a file that ends in .nc, .npz or .csv", path.string());
}

io::CsvWriting table_writing(const Path& path) {
  const bool packed = lower_case(path.extension().string()) == ".gz";
  const std::string extension = lower_case((packed ? path.stem() : path).extension().string());
  if (extension != ".csv" && extension != ".tsv" && !extension.empty())
    reject("cannot write a table to {}: name a file that ends in .csv, .tsv or .csv.gz", path.string());
  return {extension == ".tsv" ? '\t' : ',', packed};
}

io::CsvReading table_reading(const Path& path, const TableReading& reading) {
  if (std::filesystem::is_directory(path)) reject("{} is a folder; name the files in it", path.string());
  const std::string start = io::start_of_text(path, "", 4);
  if (start == "PAR1") reject("{} is a Parquet file; save it as CSV, as with pandas' to_csv", path.string());
  if (start == "PK\x03\x04") reject("{} is a zip archive or a workbook; unpack it, or save it as CSV", path.string());
  if (has_array_signature(start)) reject("{} holds arrays, not a table; name a CSV file", path.string());
  return {[&](std::string_view heading) { return !tables::role_of_heading(heading, reading).empty(); },
          "it needs such as station,lon,lat,time,variable,value, or --columns to name its own", reading.encoding};
}

}  // namespace

bool is_table(const Path& path) {
  if (!std::filesystem::is_regular_file(path)) return false;
  const std::string start = io::start_of_text(path, "", 4096);
  if (has_array_signature(start)) return false;
  const std::string extension = lower_case((path.extension() == ".gz" ? path.stem() : path).extension().string());
  if (extension == ".csv" || extension == ".tsv" || extension == ".txt" || start.starts_with("PAR1")) return true;
  return start.find('\0') == std::string::npos && start.find_first_of(",;\t|") != std::string::npos;
}

Table read_table(const Path& path, const TableReading& reading) {
  return io::read_csv(path, table_reading(path, reading));
}

Readings read_readings(const std::vector<Path>& paths, const TableReading& reading, Observer& observer) {
  std::vector<Table> all;
  for (const Path& path : paths) {
    io::CsvReading csv = table_reading(path, reading);
    csv.may_be_numbers = [&](std::string_view heading) {
      const std::string role = tables::role_of_heading(heading, reading);
      return reading.decimal != "comma" && (role.empty() || role == "value");
    };
    all.push_back(io::read_csv(path, csv));
  }
  return to_readings(all, reading, observer);
}

void check_table_output(const Path& path) {
  table_writing(path);
  require_writable(path);
}

void write_table(const Path& path, const Table& table) {
  const io::CsvWriting writing = table_writing(path);
  replace_file(path, [&](const Path& temporary) { io::write_csv(temporary, table, writing); });
}

Dataset read_dataset(const Path& path) {
  std::optional<Dataset> dataset = read_binary(path);
  if (!dataset) reject("{} is not a NetCDF, .npy or .npz file", path.string());
  if (dataset->arrays.empty()) reject("{} holds no numeric arrays at its top level", path.string());
  return *std::move(dataset);
}

Runs read_runs(const std::vector<Path>& paths, const Reading& reading, Observer& observer) {
  return to_runs(read_all(paths, reading, observer), reading, observer);
}

Cases read_cases(const std::vector<Path>& paths, const Reading& reading, Observer& observer) {
  if (paths.size() != 1 || !is_table(paths[0])) return to_cases(read_all(paths, reading, observer), reading, observer);
  if (!reading.parameters.empty())
    reject("{} is a table of parameters already; leave out --parameters", paths[0].string());
  return to_cases({io::read_csv_parameters(paths[0], observer)}, reading, observer);
}

std::variant<Runs, Cases> read_runs_or_cases(const std::vector<Path>& paths, const Reading& reading,
                                             Observer& observer) {
  std::vector<Dataset> datasets = read_all(paths, reading, observer);
  if (holds_cases(datasets, reading)) return to_cases(std::move(datasets), reading, observer);
  return to_runs(std::move(datasets), reading, observer);
}

Domain read_places(const Path& path, Observer& observer) {
  const std::optional<Dataset> dataset = read_binary(path);
  return to_domain(dataset ? *dataset : io::read_csv_places(path), observer);
}

Dataset read_forcing(const Path& path, const std::string& calendar) {
  const std::optional<Dataset> dataset = read_binary(path);
  return dataset ? *dataset : io::read_csv_forcing(path, calendar);
}

void check_output(const Path& path) {
  writer_for(path);
  require_writable(path);
}

void write_dataset(const Path& path, const Dataset& dataset) {
  const Writer writer = writer_for(path);
  replace_file(path, [&](const Path& temporary) { writer(temporary, dataset); });
}

void write_forecast(const Path& path, const Dataset& forecast, const Domain& /*places*/) {
  write_dataset(path, forecast);
}

void check_cases_output(const Path& path, const Cases& /*cases*/) { check_output(path); }

void write_cases(const Path& path, const Cases& cases) { write_dataset(path, to_dataset(cases)); }

}  // namespace fieldcast
