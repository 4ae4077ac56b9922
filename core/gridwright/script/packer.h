// Turns variables into a few bytes and back, so that a search can keep millions of states of one VM.
#pragma once

#include <gridwright/script/vm.h>

#include <unordered_map>

namespace gridwright::script {

/// Seven bits a byte, so that small numbers are short.
inline void packNumber(std::string& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        bytes.push_back(static_cast<char>(number | 0x80));
    bytes.push_back(static_cast<char>(number));
}

/// Takes it off the front of `bytes`.
inline std::uint64_t unpackNumber(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        number |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) return number;
    }
}

/// Equal data gives equal bytes, wherever it lies in the heap. The bytes mean something only to the packer that made
/// them, which trusts them. The shared scope, the library's prototypes and waiting fibers are not packed.
class Packer {
public:
    /// The VM keeps every string that is ever packed.
    explicit Packer(Vm& vm);

    /// Appends the scopes' variables and the values, with all that they lead to.
    void pack(std::span<const Scope> scopes, std::span<const Value> values, std::string& bytes);
    /// Replaces the scopes' variables and the values. There must be as many of each as were packed.
    void unpack(std::string_view bytes, std::span<const Scope> scopes, std::span<Value> values);
    /// The lengths of all different strings packed so far. Each was read whole, even if they share a buffer.
    std::size_t textLength() const { return textLength_; }

private:
    class Writer;
    class Reader;

    Machine& machine_;
    Value strings_;                 ///< An array that keeps them alive, and so keeps their indices.
    std::vector<bool> keptStrings_; ///< By index.
    std::size_t textLength_ = 0;
    std::vector<Value> cells_; ///< Objects, boxes and scopes, in the order in which they were met.
    std::unordered_map<std::uint64_t, std::size_t> numbers_; ///< Their positions, once there are many.
};

} // namespace gridwright::script
