#include "read/host/debug_types.hpp"

#include <charconv>
#include <unordered_map>

#include "model/layout.hpp"
#include "util/stack.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// ` <1><2d>: Abbrev Number: 5 (DW_TAG_member)`, and the lines of its attributes.
struct debug_entry {
  int depth;
  std::string_view tag;
  std::string_view attributes;

  // ` <2e>   DW_AT_name        : (indirect string, offset: 0x9): size`
  std::optional<std::string_view> operator[](std::string_view name) const {
    const std::size_t at = find_word(attributes, name);
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view value = after(before(attributes.substr(at), "\n"), ": ");
    return trim(value.starts_with("(indirect") ? after(value, "): ") : value);
  }

  std::optional<std::int64_t> number(std::string_view name) const {
    std::string_view text = (*this)[name].value_or("");
    skip(text, "<");
    const bool is_hexadecimal = skip(text, "0x");
    std::uint64_t value = 0;
    const bool is_negative = skip(text, "-");
    const auto [end, error] =
        std::from_chars(text.begin(), text.end(), value, is_hexadecimal ? 16 : 10);
    // Anything else is an expression, as for a virtual base.
    if (error != std::errc{} || (end != text.end() && *end != '>')) return std::nullopt;
    return static_cast<std::int64_t>(is_negative ? -value : value);
  }
};

class debug_reader {
 public:
  explicit debug_reader(std::string_view text) {
    while (!text.empty()) {
      std::string_view line = take_line(text);
      if (!skip(line, " <") || !contains(line, "(DW_TAG_")) continue;
      const int depth = take_number(line);
      std::int64_t offset = 0;
      line = after(line, "<");
      std::from_chars(line.begin(), line.end(), offset, 16);
      by_offset_.emplace(offset, entries_.size());
      entries_.push_back(
          {depth, before(after(line, "(DW_TAG_"), ")"), text.substr(0, text.find("\n <"))});
      if (text.starts_with(" <")) entries_.back().attributes = {};
    }
    if (entries_.empty()) throw unreadable("it has no debug information");
  }

  host_types read() && {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const debug_entry& each = entries_[i];
      if (each.tag != "subprogram" && each.tag != "variable") continue;
      const std::string_view name = each["DW_AT_name"].value_or("");
      if (each.tag == "subprogram" && name.starts_with("__device_stub_")) {
        std::vector<const type*> parameters;
        for (const std::size_t child : children_of(i, "formal_parameter")) {
          parameters.push_back(type_of(entries_[child]));
        }
        result_.stub_parameters[result_.store.keep(std::string(name))] = std::move(parameters);
      } else if (each.tag == "variable" && !name.empty() && is_at_namespace_scope(i)) {
        result_.variables.push_back({result_.store.keep(std::string(before(name, "<"))),
                                     static_cast<int>(each.number("DW_AT_decl_line").value_or(0)),
                                     type_of(each)});
      }
    }
    return std::move(result_);
  }

 private:
  bool is_at_namespace_scope(std::size_t index) const {
    const int depth = entries_[index].depth;
    while (depth > 1 && index > 0 && entries_[index].depth >= depth) --index;
    return depth == 1 || entries_[index].tag == "namespace";
  }

  std::vector<std::size_t> children_of(std::size_t parent, std::string_view tag,
                                       std::string_view other_tag = {}) const {
    std::vector<std::size_t> found;
    const int depth = entries_[parent].depth + 1;
    for (std::size_t i = parent + 1; i < entries_.size() && entries_[i].depth >= depth; ++i) {
      if (entries_[i].depth == depth && is_one_of(entries_[i].tag, {tag, other_tag}))
        found.push_back(i);
    }
    return found;
  }

  const type* type_of(const debug_entry& typed) {
    const nesting_level level(depth_);
    const auto found = by_offset_.find(typed.number("DW_AT_type").value_or(-1));
    if (found == by_offset_.end()) return nullptr;
    const std::size_t index = found->second;
    const debug_entry& entry = entries_[index];
    if (is_one_of(entry.tag, {"typedef", "const_type", "volatile_type", "restrict_type"})) {
      return type_of(entry);
    }
    const auto [known, is_new] = types_.try_emplace(index);
    if (!is_new) return known->second;

    type& made = *(known->second = result_.store.add(type::kind::other));
    made.name = result_.store.keep(std::string(entry["DW_AT_name"].value_or("")));
    made.size = entry.number("DW_AT_byte_size");
    made.alignment = entry.number("DW_AT_alignment").value_or(0);
    if (entry.tag == "pointer_type" || entry.tag.ends_with("reference_type")) {
      made = {type::kind::pointer, entry.tag == "pointer_type" ? "" : "&", nullptr, {}};
      made.size = pointer_size;
      made.target = type_of(entry);
    } else if (entry.tag == "array_type") {
      read_array(made, index);
    } else if (is_one_of(entry.tag, {"structure_type", "class_type", "union_type"})) {
      read_record(made, index);
    }
    return &made;
  }

  // One entry has all the dimensions.
  void read_array(type& made, std::size_t index) {
    const type* inner = type_of(entries_[index]);
    const std::vector<std::size_t> dimensions = children_of(index, "subrange_type");
    for (auto each = dimensions.rbegin(); each != dimensions.rend(); ++each) {
      type& array = each + 1 == dimensions.rend() ? made : *result_.store.add(type::kind::array);
      const auto last = entries_[*each].number("DW_AT_upper_bound");
      array = {type::kind::array, {}, inner, {}};
      array.count = last ? *last + 1 : entries_[*each].number("DW_AT_count");
      if (array.count && inner != nullptr && inner->size) array.size = *array.count * *inner->size;
      inner = &array;
    }
  }

  void read_record(type& made, std::size_t index) {
    made.is = type::kind::record;
    made.is_complete = made.size.has_value();
    for (const std::size_t child : children_of(index, "member", "inheritance")) {
      const debug_entry& entry = entries_[child];
      const auto offset = entry.number("DW_AT_data_member_location");
      if (entry["DW_AT_declaration"] || (!offset && entry["DW_AT_data_member_location"])) continue;

      member added{result_.store.keep(std::string(entry["DW_AT_name"].value_or(""))),
                   type_of(entry), entry.tag == "member" ? member::kind::data : member::kind::base};
      added.width = entry.number("DW_AT_bit_size");
      added.bit_offset =
          entry.number("DW_AT_data_bit_offset").value_or(offset.value_or(0) * bits_in_byte);
      // This one counts from the high end of the unit that holds the bit-field.
      if (const auto from_end = entry.number("DW_AT_bit_offset")) {
        added.bit_offset += entry.number("DW_AT_byte_size").value_or(0) * bits_in_byte - *from_end -
                            added.width.value_or(0);
      }
      made.members.push_back(added);
    }
  }

  std::vector<debug_entry> entries_;
  std::unordered_map<std::int64_t, std::size_t> by_offset_;
  std::unordered_map<std::size_t, type*> types_;
  host_types result_;
  std::size_t depth_ = 0;
};

}  // namespace

host_types read_debug_types(std::string_view text) { return debug_reader(text).read(); }

}  // namespace hstdev::audit
