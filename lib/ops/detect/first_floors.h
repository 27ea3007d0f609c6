#pragma once

// What the start of a stream tells of its noise. The spectrograms are in host memory.

#include "ops/detect/spectrogram.h"

#include <vector>

namespace gr::gpudsp {

/// The first floors come from so many rows, so that a burst may begin with the stream.
constexpr int64_t learning_rows = 64 * rows_in_epoch;

/// The rows to pass over because they hold zeros, or one value at which a receiver is stuck.
int64_t leading_silent_rows(const spectrogram& cells);

/// Each bin's noise, or `silence` if none was seen. `follows_silence` says that silent rows came
/// before these.
std::vector<float> first_floors(const spectrogram& cells, bool follows_silence);

/// Whether the spectrum is its own mirror image, as that of real samples is.
bool is_mirrored(const spectrogram& cells);

} // namespace gr::gpudsp
