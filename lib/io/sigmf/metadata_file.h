#pragma once

#include "io/sigmf/output_file.h"

#include <deque>

namespace gr::gpudsp {

/// SigMF metadata that grows on disk, and can be read whenever the process dies. Each capture and
/// annotation has a line, so that a reader need not hold them all. Captures are added in a run of
/// spaces that is kept after them, and annotations at the end.
class metadata_file {
public:
    metadata_file(std::string path, std::string shown_path);

    // Each takes a JSON object on one line, and reaches the disk at the next flush().
    void set_global(std::string object);
    void add_capture(const std::string& object);
    void replace_last_capture(const std::string& object);
    void add_annotation(const std::string& object);

    void flush();
    /// Takes the spaces out again.
    void compact() { rewrite(false); }
    /// Starts afresh, with the same "global" and one capture, after the file has been deleted.
    void restart(const std::string& first_capture);

private:
    void append_captures(output_file& file);
    void append_annotations(output_file& file);
    void rewrite(bool with_room);

    std::string d_path, d_shown_path, d_global;
    bool d_needs_rewrite = true;
    int64_t d_captures = 0, d_annotations = 0; // counted with those below
    std::deque<std::string> d_new_captures;
    std::string d_new_annotations;
    // Places in the file, in order.
    int64_t d_captures_begin = 0, d_last_capture = 0, d_captures_end = 0, d_room_end = 0;
    int64_t d_annotations_begin = 0, d_end = 0;
};

} // namespace gr::gpudsp
