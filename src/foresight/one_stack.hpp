// The plain strategy: the driver alone.
#pragma once

#include <memory>

#include "foresight/foresight.hpp"
#include "parse/strategy.hpp"

namespace plyx::detail {

class OneStack final : public Strategy {
public:
    explicit OneStack(Driver& driver) : driver_(driver) {}

    Stop advance() override { return driver_.advance(); }
    bool can_take(TerminalId terminal) override {
        if (!foresight_) foresight_ = std::make_unique<Foresight>(driver_);
        return foresight_->can_take(terminal);
    }

private:
    Driver& driver_;
    std::unique_ptr<Foresight> foresight_;  // most parses never need one
};

}  // namespace plyx::detail
