#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

namespace gr::gpudsp {

/// A file that is named PATH.partial while it is written. Unless publish() is called, the
/// destructor undoes the writing.
class partial_file {
public:
    /// With `kept_bytes` above 0, it carries on after that many bytes of the file at `path`.
    /// Throws if another writer has the same path.
    explicit partial_file(const std::string& path, int64_t kept_bytes = 0);
    ~partial_file();
    partial_file(const partial_file&) = delete;
    partial_file& operator=(const partial_file&) = delete;

    static std::string name_for(const std::string& path) { return path + ".partial"; }
    /// Throws unless the folder of `path`, which is absolute, takes new files.
    static void require_writable(const std::string& path);

    void write(const void* data, size_t bytes);
    /// Throws if anything written so far did not fit.
    void flush();
    void publish();

private:
    std::string d_path;
    int64_t d_kept_bytes;
    std::unique_ptr<FILE, int (*)(FILE*)> d_file{nullptr, std::fclose};
};

} // namespace gr::gpudsp
