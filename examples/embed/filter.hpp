// A small language of filters: price < 10 and name in ["apple", "pear"]
#pragma once

#include <functional>
#include <plyx/plyx.hpp>
#include <string>

struct Product {
    std::string name;
    double price;
    double stock;
};

using Filter = std::function<bool(const Product&)>;

// Its start symbol is a Filter.
plyx::Spec filter_spec();
