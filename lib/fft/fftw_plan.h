#pragma once

#include "fft/fft_job.h"

#include <memory>
#include <mutex>
#include <vector>

namespace gr::gpudsp {

/// Locks a mutex for as long as its result lives.
using planner_lock = std::shared_ptr<void> (*)();
/// Makes planning take the lock that FFTW's other users in the process take.
void share_fftw_planner(planner_lock lock);

/// Whether FFTW times its plans for a length. That pays for common ones, but can take minutes for
/// others.
inline bool is_measured_by_fftw(int64_t length)
{
    return length <= 8192 && (length & (length - 1)) == 0;
}

/// Transforms on the CPU, over arrays of the given lengths.
template <class T>
class fftw_transform {
public:
    explicit fftw_transform(const std::vector<int64_t>& lengths);
    ~fftw_transform();
    fftw_transform(const fftw_transform&) = delete;
    fftw_transform& operator=(const fftw_transform&) = delete;

    /// Plans now what run() would plan at its first call.
    void plan(bool forward);
    void run(const fft_job<T>& job);

private:
    struct plans;
    std::unique_ptr<plans> d_plans;
};

} // namespace gr::gpudsp
