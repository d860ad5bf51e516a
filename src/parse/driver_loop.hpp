// The loops in which a parse spends its time.
#pragma once

#include "parse/program.hpp"

namespace plyx::detail {

// Makes moves until one needs the driver. The frame's state needs a lookahead, and has one. With
// `scans_table`, every lease that the frame gets has a scan over a byte table.
Stop run_loop(const Program& program, Frame& frame, bool scans_table);

}  // namespace plyx::detail
