// What the audit makes of the sources of one command.

#ifndef HSTDEV_AUDIT_DRIVER_VERDICT_HPP
#define HSTDEV_AUDIT_DRIVER_VERDICT_HPP

#include <filesystem>
#include <vector>

#include "checks/reach.hpp"
#include "driver/options.hpp"
#include "driver/plan.hpp"
#include "flow/ir/lowering.hpp"
#include "model/call_warning.hpp"
#include "model/dossier.hpp"

namespace hstdev::audit {

// Whether an allowance can stand in it: any file but the toolkit's and the system's.
bool can_hold_comments(const source_file& file);

lowered_unit lower_reached(const reach& reached);

struct verdict {
  dossier file;
  std::vector<bool> is_open;  // for each of nvcc's warnings: neither harmless nor a finding
};

// The compile has written the files of `source`. One that cannot be judged gives such a finding.
verdict judge(const unit& source, const plan& steps, const options& given,
              const std::vector<call_warning>& warnings, const std::filesystem::path& scratch);

// A guard that trips stops ptxas or the host compiler, and the files up to there give its lines.
// The compile has failed whatever they show, so here it is no finding if they cannot be read.
verdict explain_failure(const unit& failed, const plan& steps, const options& given,
                        const std::vector<call_warning>& warnings,
                        const std::filesystem::path& scratch);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_VERDICT_HPP
