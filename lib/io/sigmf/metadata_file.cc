#include "io/sigmf/metadata_file.h"

#include <cstdio>
#include <stdexcept>
#include <utility>

namespace gr::gpudsp {
namespace {

// The reader, _recordings/sigmf_metadata.py, knows this layout.
constexpr std::string_view before_global = "{\n\"global\": ",
                           before_captures = ",\n\"captures\": [\n",
                           before_annotations = "],\n\"annotations\": [\n", ending = "]}\n";

/// A signal can end a write between two pages, but not inside one.
constexpr int64_t page = 4096;

/// With the comma in front, adding a line changes none before it.
std::string line(int64_t lines_before, const std::string& object)
{
    return (lines_before ? "," : " ") + object + "\n";
}

int64_t size_of(std::string_view bytes) { return int64_t(bytes.size()); }

} // namespace

metadata_file::metadata_file(std::string path, std::string shown_path)
    : d_path(std::move(path)), d_shown_path(std::move(shown_path))
{
}

void metadata_file::set_global(std::string object)
{
    d_global = std::move(object);
    d_needs_rewrite = true;
}

void metadata_file::add_capture(const std::string& object)
{
    d_new_captures.push_back(line(d_captures++, object));
}

void metadata_file::replace_last_capture(const std::string& object)
{
    if (d_new_captures.empty()) {
        d_captures_end = d_last_capture;
        d_needs_rewrite = true;
    } else {
        d_new_captures.pop_back();
    }
    d_captures--;
    add_capture(object);
}

void metadata_file::add_annotation(const std::string& object)
{
    d_new_annotations += line(d_annotations++, object);
}

void metadata_file::restart(const std::string& first_capture)
{
    metadata_file fresh(d_path, d_shown_path);
    fresh.set_global(d_global);
    fresh.add_capture(first_capture);
    *this = std::move(fresh);
}

void metadata_file::flush()
{
    int64_t needed = 0;
    for (const std::string& each : d_new_captures)
        needed += 2 * size_of(each); // it may have to skip to the next page
    if (d_needs_rewrite || d_captures_end + needed > d_room_end)
        rewrite(true);
    if (d_new_captures.empty() && d_new_annotations.empty())
        return;
    // Opened anew each time, so that a thousand sinks hold a thousand descriptors and no more.
    output_file file(d_path, d_shown_path);
    append_captures(file);
    append_annotations(file);
}

void metadata_file::append_captures(output_file& file)
{
    for (; !d_new_captures.empty(); d_new_captures.pop_front()) {
        const std::string& next = d_new_captures.front();
        const int64_t left_in_page = page - d_captures_end % page;
        const int64_t place = d_captures_end + (size_of(next) > left_in_page ? left_in_page : 0);
        file.write_at(place, next);
        d_last_capture = place;
        d_captures_end = place + size_of(next);
    }
}

void metadata_file::append_annotations(output_file& file)
{
    if (d_new_annotations.empty())
        return;
    // They go after the old ending, which is blanked only when the new one stands.
    try {
        file.write_at(d_end, d_new_annotations + std::string(ending));
    } catch (const std::runtime_error&) {
        file.truncate(d_end);
        throw;
    }
    file.write_at(d_end - size_of(ending), std::string(ending.size(), ' '));
    d_end += size_of(d_new_annotations) + size_of(ending);
    d_new_annotations.clear();
}

void metadata_file::rewrite(bool with_room)
{
    const std::string next_path = d_path + ".new";
    metadata_file next = *this;
    try {
        std::remove(next_path.c_str());
        output_file file(next_path, d_shown_path);
        int64_t end = 0;
        const auto append = [&](std::string_view bytes) {
            file.write_at(end, bytes);
            return end += size_of(bytes);
        };
        const auto append_old = [&](int64_t from, int64_t to) {
            if (to > from)
                file.copy_from(output_file(d_path, d_shown_path), from, to, end);
            end += std::max<int64_t>(to - from, 0);
        };
        next.d_captures_begin =
            append(std::string(before_global) + d_global + std::string(before_captures));
        next.d_last_capture += next.d_captures_begin - d_captures_begin;
        append_old(d_captures_begin, d_captures_end);
        for (const std::string& each : std::exchange(next.d_new_captures, {})) {
            next.d_last_capture = end;
            append(each);
        }
        next.d_captures_end = end;
        // In proportion to the file, so that all rewrites together cost a few times its size.
        for (int64_t room = with_room ? page + d_end / 4 : 0; room > 0; room -= page)
            append(std::string(page, ' '));
        next.d_room_end = end;
        next.d_annotations_begin = append(before_annotations);
        append_old(d_annotations_begin, d_end - size_of(ending));
        next.d_end = append(ending);
        file.check_written();
        require_written(std::rename(next_path.c_str(), d_path.c_str()) == 0, d_shown_path);
    } catch (const std::runtime_error&) {
        std::remove(next_path.c_str());
        throw;
    }
    next.d_needs_rewrite = false;
    *this = std::move(next);
}

} // namespace gr::gpudsp
