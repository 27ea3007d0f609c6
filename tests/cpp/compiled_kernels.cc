// What can be checked of run-time kernels without a GPU: their plans, and that they compile.

#include "fft/compiled_fft.h"
#include "fusion/fusion.h"
#include "ops/detect/fused_correlations.h"

#include <boost/test/unit_test.hpp>

#ifdef GPUDSP_WITH_CUDA
#include "device/cuda_nvrtc.h"
#endif

using namespace gr::gpudsp;

namespace {

constexpr cuda_resources turing{40, 64 << 10, 75};

bool is_smooth(int length)
{
    for (const int prime : {2, 3, 5, 7})
        while (length % prime == 0)
            length /= prime;
    return length == 1;
}

template <class... Functions>
[[maybe_unused]] std::string chain_of()
{
    return type_name(map_chain{sizeof...(Functions), {{place_in<Functions>(fusable_maps{})}...}});
}

} // namespace

BOOST_AUTO_TEST_CASE(every_smooth_length_has_a_plan_that_fits_a_small_card)
{
    const auto fits = [](const fft_plan& plan) {
        return plan.shared_bytes() <= turing.shared_bytes && has_registers(plan);
    };
    for (int length = 2; length <= 20'000; length++) {
        if (!is_smooth(length))
            continue;
        const auto one = plan_rows(length, turing.shared_bytes);
        const auto two = one ? std::nullopt : plan_two_passes(length, turing.shared_bytes);
        BOOST_TEST(((one && one->length() == length && fits(*one)) ||
                    (two && length > 4096 && two->down.length() * two->across.length() == length &&
                     fits(two->down) && fits(two->across))),
                   "length " << length);
    }
}

BOOST_AUTO_TEST_CASE(a_locale_does_not_enter_a_kernels_source)
{
    struct grouped : std::numpunct<char> {
        std::string do_grouping() const override { return "\3"; }
    };
    const std::locale before = std::locale::global({std::locale::classic(), new grouped});
    const std::string name = type_name(fft_plan{false, 1024, 1, {16, 32, 32}});
    std::locale::global(before);
    BOOST_TEST(name == "fft_layout<false, 1024, 1, 16, 32, 32>");
}

#ifdef GPUDSP_WITH_CUDA
BOOST_AUTO_TEST_CASE(each_kind_of_kernel_compiles_for_a_small_card,
                     *boost::unit_test::precondition([](auto /*test*/) {
                         return nvrtc_architecture_for(turing.architecture) == turing.architecture;
                     }))
{
    const fft_plan rows = plan_rows(4096, turing.shared_bytes).value();
    const fft_plan with_prime = plan_rows(6643, turing.shared_bytes).value();
    const fft_plan four_passes{false, 250, 1, {5, 10, 10, 5}};
    const fft_plan columns = plan_columns(64, turing.shared_bytes).value();
    const fold_plan fold = plan_fold(100, 1, turing.shared_bytes).value();
    const auto recipe = [](const auto& plan, const char* header, const char* kind,
                           const std::string& arguments) {
        return recipe_for(plan, header, text(kind, '<', type_name(plan), ", ", arguments, '>'));
    };
    const char *arrays = "fft/array_rtc.h", *spectra = "ops/measure/spectra_rtc.h",
               *filters = "ops/filter/convolution_rtc.h", *maps = "fusion/map_chain_rtc.h";
    const std::string in_db = chain_of<maths::magnitude_squared, maths::nlog10>(),
                      from_shorts = chain_of<maths::from_interleaved<int16_t>, maths::conjugated>(),
                      magnitude = chain_of<maths::magnitude>(),
                      gain = chain_of<maths::multiply_const<float>>();
    const int product = place_in<maths::multiply<cf32>>(fusable_combinations{});
    for (const kernel_recipe& each : {
             recipe(with_prime, arrays, "row_fft",
                    text("array_input<cf32, float, ", from_shorts, ">, array_output<true, ", in_db,
                         ">")),
             recipe(with_prime, arrays, "transposing_fft",
                    text("array_input<cf32, void>, array_output<false, ", magnitude, ">")),
             recipe(columns, arrays, "down_pass", "4096, 4, array_input<float, void>"),
             recipe(columns, arrays, "across_pass", "64, array_output<false, known_maps<>>"),
             recipe(rows, spectra, "row_spectra", "frame_input<float, 2>, false, false, true"),
             recipe(columns, spectra, "across_spectra", "64, true, false, false"),
             recipe(columns, spectra, "across_spectra", "64, false, false, true"),
             recipe(columns, spectra, "down_pass", "4096, 4, paired_input<frame_input<float, 0>>"),
             recipe(rows, spectra, "single_spectra", "frame_input<cx<int8_t>, 1>"),
             kernel_recipe{spectra, "fold_rows<float, 8, 10000>", 256, 80, 0},
             kernel_recipe{maps, text("map_samples<-1, ", in_db, ">"), 256, 64, 0},
             kernel_recipe{maps, text("map_samples<", product, ", ", magnitude, ">"), 256, 64, 0},
             recipe(rows, arrays, "chirp_convolution",
                    "array_input<cf32, cf32>, array_output<false, known_maps<>>"),
             recipe(columns, filters, "convolve", text("float, false, known_maps<>, ", magnitude)),
             recipe(fold, spectra, "folded_spectra", "cx<uint8_t>, 4, false"),
             recipe(fold, "ops/filter_bank/channelizer_rtc.h", "channelize",
                    text("12, ", gain, ", true")),
             recipe(rows, filters, "convolve",
                    text("cf32, true, ", gain, ", ", from_shorts, ", true")),
             recipe(rows, filters, "convolve", "float, true, known_maps<>"),
             recipe_for(columns, "ops/filter_bank/column_spectra_rtc.h",
                        text("column_spectra<", type_name(columns), ">")),
             recipe(rows, filters, "convolve_rows", "64"),
             recipe(columns, filters, "up_pass", "4096, cf32, true, known_maps<>"),
             recipe(four_passes, arrays, "row_fft",
                    "array_input<cf32, float>, array_output<false, known_maps<>>"),
             fused_correlations::recipe(rows, turing.shared_bytes),
             fused_correlations::recipe(with_prime, turing.shared_bytes),
         }) {
        const std::string source = kernel_source(each, turing);
        BOOST_TEST(!compile_source(source, turing.architecture, false).empty());
        // An array that does not stay in registers makes a kernel several times slower.
        BOOST_TEST(compile_source(source, turing.architecture, true).find(".local") ==
                       std::string::npos,
                   each.type << " keeps an array in memory");
    }
}
#endif
