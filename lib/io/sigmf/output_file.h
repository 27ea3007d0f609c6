#pragma once

#include <gnuradio/gpudsp/api.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace gr::gpudsp {

/// A file open for reading and writing, without a buffer: what was written survives the process.
/// Errors name `shown_path`, which is the name that the user gave.
class GPUDSP_API output_file {
public:
    output_file(const std::string& path, std::string shown_path);
    ~output_file();
    output_file(const output_file&) = delete;
    output_file& operator=(const output_file&) = delete;

    /// Throws if another writer has the file.
    void lock();
    void write_at(int64_t position, std::string_view bytes);
    void copy_from(const output_file& source, int64_t begin, int64_t end, int64_t position);
    void truncate(int64_t bytes);
    int64_t size() const;
    /// Throws if anything written so far did not fit.
    void check_written() const;

private:
    std::string d_shown_path;
    int d_descriptor;
};

/// Throws "cannot write `path`", with errno's cause, unless `succeeded`.
void require_written(bool succeeded, const std::string& path);

} // namespace gr::gpudsp
