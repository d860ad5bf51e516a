// Runs the user's actions for a fork that is settled: its one derivation goes through the driver's
// own shifts and reductions.
#pragma once

#include <optional>
#include <vector>

#include "forest/graph_stack.hpp"
#include "input/held_values.hpp"
#include "parse/driver.hpp"

namespace plyx::detail {

class Replay {
public:
    Replay(Driver& driver, const Forest& forest) : driver_(driver), forest_(forest) {}

    // Keeps the value of the driver's lookahead, which has gone into the forest.
    void hold_value();
    // Reports the first node of the path that has several derivations, if there is one.
    bool report_ambiguity(const GraphStack::Path& path);
    // Returns why the parse must stop, if an action has failed or a value cannot be made.
    std::optional<Stop> play(const GraphStack::Path& path);

private:
    struct Visit {
        ForestId node;
        bool is_leaving = false;
    };

    void start_walk(const GraphStack::Path& path);
    void enter(ForestId id);
    Forest::Packing first_packing(ForestId id) const;
    Span span_of(ForestId id) const;
    bool shift(const NodeData& leaf);

    Driver& driver_;
    const Forest& forest_;
    HeldValues values_;
    std::vector<Visit> waiting_;
};

}  // namespace plyx::detail
