// Where the `%include`s of a grammar find their files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "frontend/resolve/alternative.hpp"
#include "plyx/source.hpp"

namespace plyx::detail {

class IncludedFiles {
public:
    // A grammar that is only a text has no folder, and can include nothing.
    IncludedFiles() = default;
    // Gives the text of the file of this name, or throws a FileError.
    using ReadFile = std::function<Source(const std::string& name)>;
    // Finds files beside `grammar`, whose name is its path. An editor passes `read_file`, because
    // it has newer texts than the disk.
    static IncludedFiles beside(const Source& grammar, ReadFile read_file = {});
    // Generated source has no files. It passes what `opened` gave when it was generated.
    static IncludedFiles embedded(std::vector<Source> files);

    // Calls `read` with the file, or with an empty text if it was included before. Throws
    // Unreadable.
    void open(const Word& path, const std::function<void(const Source&)>& read);

    // One for each `%include`, in the order of reading.
    const std::vector<Source>& opened() const { return opened_; }

private:
    struct OpenFile {
        std::string name;
        std::filesystem::path identity;
    };

    OpenFile find(const Word& path) const;
    void check_is_no_circle(const Word& path, const OpenFile& file) const;

    ReadFile read_file_;
    std::vector<OpenFile> reading_;  // each includes the next
    std::set<std::filesystem::path> seen_;
    std::vector<Source> embedded_, opened_;
};

}  // namespace plyx::detail
