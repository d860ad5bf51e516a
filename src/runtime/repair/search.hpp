// Finds the insertions and deletions that get a parse past a syntax error.
//
// Take `print (1; print 2;`, where the parser stops at the first `;`. From there a repair is a
// sequence of three kinds of step: insert a terminal, delete the next token, or shift it. Each
// insertion and deletion costs 1, and a repair is confirmed once three tokens in a row can be
// shifted. The search takes the cheapest sequences first:
//
//     cost 1   insert ')', shift ; print 2            confirmed
//              insert '+', shift ;                    fails
//              delete ';', shift print                fails
//
// Two sequences that reach the same stack at the same place in the input go on as one. If several
// repairs are confirmed, each parses on, and the one that gets furthest wins. This is CPCT+
// (Diekmann and Tratt 2020, "Don't Panic! Better, Fewer, Syntax Errors for LR Parsers"). We depart
// from it in three ways:
//
// - The input is not a fixed list of tokens. An edit can switch the lexer's state, so each sequence
//   has its own place in the lexer, and the text after it is lexed for that sequence.
// - A mistake often shows only later. If `if` is missing, the error is at `then`; deleting that is
//   cheapest, but leaves an `end` over. So where every cheapest repair meets another error, a
//   dearer one that meets none wins.
// - The search is bounded by a count of steps and not by the clock, so its result is repeatable.
//   Where it finds nothing, the parser skips ahead as in Röhrich (1980, "Methods for the automatic
//   construction of error correcting parsers").
//
// Nothing here has an effect on the parse, except that it may run token callbacks early.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/repair/trial.hpp"

namespace plyx::detail {

struct FoundRepair {
    std::vector<RepairStep> steps;  // The last one is an edit.
    bool skips = false;             // True if the search failed, and the steps only skip ahead.
};

// `last_token` is the text of the token before the error. Returns nothing if `max_steps` are not
// enough to confirm any repair.
std::optional<FoundRepair> search_repair(Trials& trials, Trial start, std::string_view last_token,
                                         std::size_t max_steps);

// Closes open rules, and deletes tokens until the input fits again. Returns nothing if the tables
// can accept no input that starts as this one does.
std::optional<FoundRepair> skip_ahead(Trials& trials, Trial start);

}  // namespace plyx::detail
