#pragma once

#include "core/history.h"
#include "ops/filter_bank/polyphase_job.h"

namespace gr::gpudsp {

void run_cpu(const polyphase_job& job);
void run_cuda(queue& on, const polyphase_job& job);

} // namespace gr::gpudsp
