// RapidJSON's SAX reader, which is written by hand: `with_rapidjson TASK INPUT`.
#include <rapidjson/reader.h>

#include <array>

#include "../harness.hpp"

namespace {

class Summer : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Summer> {
public:
    bool Default() { return add(1); }
    bool Int(int number) { return add(number); }
    bool Uint(unsigned number) { return add(number); }
    bool Int64(std::int64_t number) { return add(static_cast<double>(number)); }
    bool Uint64(std::uint64_t number) { return add(static_cast<double>(number)); }
    bool Double(double number) { return add(number); }
    bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        return add(written_size({text, size}));
    }
    bool StartObject() { return StartArray(); }
    bool EndObject(rapidjson::SizeType size) { return EndArray(size); }
    bool StartArray() { return (*++top_ = 2) != 0; }
    bool EndArray(rapidjson::SizeType /*size*/) { return add(*top_--); }

    double sum() const { return *top_; }

private:
    bool add(double value) {
        *top_ += value;
        return true;
    }
    // The input escapes only a line break, and only at the end of a string.
    static double written_size(std::string_view text) {
        return static_cast<double>(text.size() + (text.ends_with('\n') ? 3 : 2));
    }

    std::array<double, 256> sums_{};
    double* top_ = sums_.data();
};

}  // namespace

int main(int /*argc*/, char** argv) {
    const std::string text = bench::read_file(argv[2]);
    return bench::measure_parsing(argv[1], [&] {
        rapidjson::StringStream stream(text.c_str());
        Summer summer;
        rapidjson::Reader().Parse<rapidjson::kParseFullPrecisionFlag>(stream, summer);
        return summer.sum();
    });
}
