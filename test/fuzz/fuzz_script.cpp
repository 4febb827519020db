// Fuzzes compiling and running on the VM.
#include "test/fuzz/trial.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    sasl::fuzz::try_script({data, size}, sasl::Engine::vm);
    return 0;
}
