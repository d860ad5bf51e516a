// The program that `plyx_generate` builds around a user's function.
#pragma once

#include <iosfwd>

#include "plyx/spec.hpp"

namespace plyx::detail {

// What a call of `plyx_generate` asks for.
struct GeneratorJob {
    const char* output;    // a .cpp file that is named after the tables' function
    const char* program;   // the generator itself, on which the output depends
    const char* function;  // the name by which the generated source calls the user's function
    const char* grammar;   // the path of the grammar file, or empty
    const char* ast;       // the namespace of the typed tree, or empty
    bool checks_types;
};

// Both write the tables to `job.output`, and the files that they read to `job.output`.d. They
// return the exit status. The second adds the actions to `job.grammar`, and always checks their
// types.
int run_generator(Spec (*make_spec)(), const GeneratorJob& job, std::ostream& messages);
int run_generator(void (*add_actions)(Spec&), const GeneratorJob& job, std::ostream& messages);

}  // namespace plyx::detail
