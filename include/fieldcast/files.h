#pragma once

#include <filesystem>
#include <variant>

#include "fieldcast/cases.h"
#include "fieldcast/readings.h"

namespace fieldcast {

/// Reads NetCDF, HDF5, MATLAB, npy or npz, told apart by content. Packed values are unpacked, and fill values become
/// NaN.
Dataset read_dataset(const std::filesystem::path& path);

/// `to_runs` on the data sets of several files, or of meshes and folders of them.
Runs read_runs(const std::vector<std::filesystem::path>& paths, const Reading& reading, Observer& observer);

/// `to_cases` on the data sets of several files, or on a table of parameters alone. Meshes are read along the axes of
/// `like`, and at their cells if that is.
Cases read_cases(const std::vector<std::filesystem::path>& paths, const Reading& reading, Observer& observer,
                 const Domain& like = {});

/// `read_cases` if `holds_cases`, and else `read_runs`.
std::variant<Runs, Cases> read_runs_or_cases(const std::vector<std::filesystem::path>& paths, const Reading& reading,
                                             Observer& observer);

/// The places in a CSV file with a column for each axis, or those of any file that `read_dataset` reads, or those of
/// a mesh: along the axes of `like`, and at its cells if that is.
Domain read_places(const std::filesystem::path& path, Observer& observer, const Domain& like = {});

/// Series over time for `ForecastRequest::forcing`, from arrays or from a CSV file whose dates are in `calendar`.
Dataset read_forcing(const std::filesystem::path& path, const std::string& calendar);

/// Whether a file's extension is that of a format for data.
bool is_named_as_data(const std::filesystem::path& path);

/// Whether a file is Parquet or delimited text (plain, gzipped or zipped), rather than arrays or a model.
bool is_table(const std::filesystem::path& path);

/// Every cell of a CSV or TSV file as text, just as it is written. Title lines and blank rows are left out.
/// The columns of a Parquet file keep their types.
Table read_table(const std::filesystem::path& path, const TableReading& reading);

/// `to_readings` on the tables of several files.
Readings read_readings(const std::vector<std::filesystem::path>& paths, const TableReading& reading,
                       Observer& observer);

/// Throws `InputError` unless `write_table` knows the extension and can write there.
void check_table_output(const std::filesystem::path& path);

/// Writes `.parquet`, or `.csv` or `.tsv`, gzipped if `.gz` follows. A failure leaves any earlier file as it was.
void write_table(const std::filesystem::path& path, const Table& table);

/// Applies the settings of a TOML file.
void read_settings(const std::filesystem::path& path, Settings& settings);

/// Throws `InputError` unless `write_dataset` knows the extension and can write there.
void check_output(const std::filesystem::path& path);

/// Writes `.nc`, `.npz` or `.csv`, by the extension. A failure leaves any earlier file as it was.
void write_dataset(const std::filesystem::path& path, const Dataset& dataset);

/// Throws `InputError` unless `write_forecast` could write there.
void check_forecast_output(const std::filesystem::path& path, const Domain& places);

/// `write_dataset` for a forecast at `places`. If they come from a mesh, `.pvd` writes a series on that mesh.
void write_forecast(const std::filesystem::path& path, const Dataset& forecast, const Domain& places);

/// Throws `InputError` unless `write_cases` could write such cases there.
void check_cases_output(const std::filesystem::path& path, const Cases& cases);

/// Writes `to_dataset(cases)`, or for a VTK extension or a folder, each case's own mesh with these arrays added.
void write_cases(const std::filesystem::path& path, const Cases& cases);

}  // namespace fieldcast
