// Analyses one CUDA source, from the files that its compile has kept.

#pragma once

#include <filesystem>
#include <vector>

#include "checks/reach.hpp"
#include "driver/options.hpp"
#include "driver/plan.hpp"
#include "flow/ir/lowering.hpp"
#include "model/call_warning.hpp"
#include "model/unit_summary.hpp"

namespace hstdev::audit {

// Whether a suppression can stand in it: any file but the toolkit's and the system's.
bool can_hold_comments(const source_file& file);

lowered_unit lower_reached(const reach& reached);

struct cuda_source_result {
  unit_summary file;
  std::vector<bool> is_open;  // for each of nvcc's warnings, whether it has to be shown
};

// A source that cannot be analysed gives the finding `unjudged`.
cuda_source_result analyse_cuda_source(const unit& source, const plan& steps, const options& given,
                                       const std::vector<call_warning>& warnings,
                                       const std::filesystem::path& scratch);

// A failed guard stops ptxas or the host compiler, and the files up to there give its call chain.
// The compile fails anyway, so files that cannot be read are no finding here.
cuda_source_result explain_failure(const unit& failed, const plan& steps, const options& given,
                                   const std::vector<call_warning>& warnings,
                                   const std::filesystem::path& scratch);

}  // namespace hstdev::audit
