#include "report/terminal/growth_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/strings.hpp"
#include "report/terminal/result_view.hpp"
#include "report/terminal/table.hpp"
#include "report/wording.hpp"

namespace judge::report {
namespace {

// The plotting area inside the view box of templates/chart.html.
constexpr double kChartLeft = 70;
constexpr double kChartWidth = 330;
constexpr double kChartBottom = 200;
constexpr double kChartHeight = 180;

// Reads times or sizes from a growth, as plain numbers.
class GrowthScale {
public:
    explicit GrowthScale(const explain::Growth& growth)
        : is_time_(growth.measure == explain::Growth::Measure::kTime) {
        for (const explain::GrowthPoint& point : growth.points) {
            top_ = std::max({top_, own(point), reference(point)});
        }
    }

    double top() const { return top_; }
    double own(const explain::GrowthPoint& point) const { return pick(point.cpu, point.memory); }
    double reference(const explain::GrowthPoint& point) const {
        return pick(point.reference_cpu, point.reference_memory);
    }
    std::string label(double value) const {
        return is_time_ ? format_run_time(Duration(std::llround(value)))
                        : format_size(static_cast<Bytes>(value));
    }
    std::string own_label(const explain::GrowthPoint& point) const {
        return (point.over_limit ? "> " : "") + label(own(point));
    }

private:
    double pick(Duration cpu, Bytes memory) const {
        return is_time_ ? static_cast<double>(cpu.count()) : static_cast<double>(memory);
    }

    bool is_time_;
    double top_ = 1;
};

// Of that share of a point's input.
Text input_label(const explain::GrowthPoint& point, double share = 1) {
    if (point.input_values == 0) {
        return format_size(static_cast<Bytes>(share * static_cast<double>(point.input_size)));
    }
    const auto values = std::llround(share * static_cast<double>(point.input_values));
    return values == 1 ? say("plot.one_value") : say("plot.values", values);
}

// One size shows no growth.
bool has_two_sizes(const explain::Growth& growth) {
    return !growth.points.empty() &&
           growth.points.front().input_size != growth.points.back().input_size;
}

std::string growth_bar(double share, size_t width) {
    const auto cells = static_cast<size_t>(std::lround(share * static_cast<double>(width)));
    return cells == 0 ? "▏" : replace_all(std::string(cells, ' '), " ", "█");
}

bool any_was_stopped(const explain::Growth& growth) {
    return std::ranges::any_of(growth.points, &explain::GrowthPoint::over_limit);
}

std::string render_bars(const Display& display, const explain::Growth& growth) {
    constexpr size_t kColumnsOfFigures = 46;
    const size_t width = std::min<size_t>(30, display.room_after(kColumnsOfFigures) * 3 / 4);
    const GrowthScale scale(growth);
    Table table({{say("plot.input_size"), Align::kRight},
                 {say("plot.yours"), Align::kRight},
                 {},
                 {say("plot.reference"), Align::kRight},
                 {{}, Align::kLeft, /*optional=*/true}});
    for (const explain::GrowthPoint& point : growth.points) {
        table.add({{input_label(point)},
                   {scale.own_label(point), point.over_limit ? Style::kBad : Style::kPlain},
                   {growth_bar(scale.own(point) / scale.top(), width), Style::kBad},
                   {scale.label(scale.reference(point))},
                   {growth_bar(scale.reference(point) / scale.top(), width), Style::kGood}});
    }
    return table.render(display, 2) +
           (any_was_stopped(growth) ? display.paragraph(say("plot.stopped"), 2, Style::kDim) : "");
}

std::string chart_number(double number) {
    return fmt::format("{:.1f}", number);
}

}  // namespace

Text growth_title(const explain::Growth& growth) {
    return say(growth.measure == explain::Growth::Measure::kTime ? "plot.time" : "plot.memory");
}

std::string render_growth(const Display& display, const explain::Growth& growth) {
    return display.paragraph(growth_title(growth), 0, Style::kAccent) +
           join_pieces({has_two_sizes(growth) ? render_bars(display, growth) : "",
                        display.paragraph(growth.message, 2)});
}

Json growth_chart(const explain::Growth& growth, Locale locale) {
    if (!has_two_sizes(growth)) {
        return nullptr;
    }
    const GrowthScale scale(growth);
    const explain::GrowthPoint largest =
        std::ranges::max(growth.points, {}, &explain::GrowthPoint::input_size);
    const auto widest = static_cast<double>(largest.input_size);
    const auto x_of = [&](double size) {
        return chart_number(kChartLeft + kChartWidth * size / std::max(widest, 1.0));
    };
    const auto y_of = [&](double value) {
        return chart_number(kChartBottom - kChartHeight * value / scale.top());
    };
    Json chart{{"title", growth_title(growth).in(locale)},
               {"any_stopped", any_was_stopped(growth)}};
    for (const double share : {0.0, 0.5, 1.0}) {
        chart["ticks"].push_back({{"x", x_of(share * widest)},
                                  {"size", input_label(largest, share).in(locale)},
                                  {"y", y_of(share * scale.top())},
                                  {"value", scale.label(share * scale.top())}});
    }
    for (const explain::GrowthPoint& point : growth.points) {
        chart["points"].push_back({{"x", x_of(static_cast<double>(point.input_size))},
                                   {"size", input_label(point).in(locale)},
                                   {"own_y", y_of(scale.own(point))},
                                   {"own", scale.own_label(point)},
                                   {"stopped", point.over_limit},
                                   {"reference_y", y_of(scale.reference(point))},
                                   {"reference", scale.label(scale.reference(point))}});
    }
    return chart;
}

}  // namespace judge::report
