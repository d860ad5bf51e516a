// `files_to_trees GRAMMAR LIST [LABEL...]` parses each file that LIST names to a tree. It counts
// the children of the roots, or those that have one of the labels.
#include <fstream>
#include <plyx/plyx.hpp>
#include <string>
#include <vector>

#include "harness.hpp"

int main(int argc, char** argv) {
    const auto parser = plyx::Spec::load(argv[1]).build_tree();
    std::vector<plyx::Source> files;
    std::ifstream list(argv[2]);
    for (std::string path; std::getline(list, path);)
        files.emplace_back(path, bench::read_file(path.c_str()));
    const std::vector<std::string> labels(argv + 3, argv + argc);
    return bench::measure([&] {
        std::size_t count = 0;
        for (const plyx::Source& file : files) {
            const plyx::Tree tree = parser.parse(file);
            if (labels.empty()) count += tree.root().size();
            for (const std::string& label : labels) count += tree.root().fields(label).size();
        }
        return count;
    });
}
