// The intermediate representation that the points-to analysis reads. It refers to nothing but by
// index, so an object can carry it to the link.

#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <tuple>
#include <vector>

#include "model/body.hpp"
#include "model/symbol.hpp"

namespace hstdev::audit::ir {

using index = std::int32_t;
inline constexpr index none = -1;

// The size of a load or a store that takes a whole variable or member, whatever that holds.
inline constexpr std::int64_t whole = std::numeric_limits<std::int32_t>::max();

// The lines of the toolkit and of the C++ library are left out.
struct position {
  index file = none;
  int line = 0;

  friend auto fields_of(position& it) { return std::tie(it.file, it.line); }
};

// As in the model, but the value of a symbol_address is the index of an entity.
struct operand {
  using kind = audit::operand::kind;

  kind is = kind::unknown;
  std::int64_t value = 0;

  std::size_t index() const { return static_cast<std::size_t>(value); }
  friend auto fields_of(operand& it) { return std::tie(it.is, it.value); }
};

struct instruction {
  operation does = operation::compute;
  index result = none;  // a variable
  std::vector<operand> operands;
  // For a member, the index of its field. For an element, a load or a store, the size. For a
  // comparison, 1 if it tests a size or a count.
  std::int64_t detail = 0;
  position where{};

  friend auto fields_of(instruction& it) {
    return std::tie(it.does, it.result, it.operands, it.detail, it.where);
  }
};

struct block {
  std::vector<instruction> instructions;
  operand selector;
  std::vector<edge> edges;

  bool returns() const {
    return std::ranges::count(instructions, operation::leave, &instruction::does) > 0;
  }
  friend auto fields_of(block& it) { return std::tie(it.instructions, it.selector, it.edges); }
};

struct variable {
  enum class kind : unsigned char { other, pointer, reference, record };

  kind is = kind::other;
  std::string name;        // if a message may give it
  std::string class_name;  // that a pointer points to
  std::int64_t size = 0;   // of a kernel's parameter

  friend auto fields_of(variable& it) { return std::tie(it.is, it.name, it.class_name, it.size); }
};

// A pointer in a kernel's parameter.
struct slot {
  index parameter = 0;
  std::vector<index> fields;  // that lead to it
  bool is_vtable_pointer = false;
  bool is_in_union = false;
  index pointee = none;  // an index into `lowered_unit::pointees`

  friend auto fields_of(slot& it) {
    return std::tie(it.parameter, it.fields, it.is_vtable_pointer, it.is_in_union, it.pointee);
  }
};

struct code {
  std::vector<variable> variables;  // the parameters come first
  std::size_t parameter_count = 0;
  std::vector<block> blocks;
  std::vector<slot> slots;

  friend auto fields_of(code& it) {
    return std::tie(it.variables, it.parameter_count, it.blocks, it.slots);
  }
};

// A member of a class. GCC gives its name and no offset, and LLVM the reverse. Device code gives
// both, and the analysis takes the one that the host's code has.
struct field {
  enum class kind : unsigned char {
    member,
    transparent,  // a base or a member of a union, which adds nothing to a chain of names
    any_element,  // of an array in a slot, whose elements have the size `offset`
    unplaced,     // nothing tells where it is
  };

  kind is = kind::member;
  std::string name;
  std::int64_t identity = 0;  // tells apart the members of one name in one unit, as a tuple has
  std::string owner;          // its class, where that is sure
  std::int64_t offset = 0;
  std::string label;    // in device code of the user's: what the source calls it
  std::string closure;  // for a captured `this`: the mangled name of the lambda

  friend auto operator<=>(const field&, const field&) = default;
  friend auto fields_of(field& it) {
    return std::tie(it.is, it.name, it.identity, it.owner, it.offset, it.label, it.closure);
  }
};

// A function or a variable.
struct entity {
  enum class kind : unsigned char {
    declared,  // data that another file defines
    data,
    managed,
    shadow,  // the host's copy of a device variable, which is its one reference
    vtable,
    function,  // this and all below; it need not have code
    kernel,
    kernel_stub,  // its references are the kernel in each architecture
    launcher,     // what nvcc generates for a stub to call
  };
  enum class binding : unsigned char { internal, weak, strong };
  enum class initially : unsigned char { unknown, zero, references };
  enum class special : unsigned char {
    no,
    gives_elements,  // of a standard container, as data() does
    makes_host_view,
    makes_device_view,
    initialises_globals,
    thunk,  // without code: it calls its one reference
  };

  std::vector<std::string> names;  // a constructor has several, and a standard function none
  kind is = kind::declared;
  side runs_on = side::host;
  binding bound = binding::internal;
  initially starts = initially::unknown;
  special does = special::no;
  bool is_defined = false;
  bool is_constant = false;
  bool is_member = false;  // its first parameter, or the one after a result's address, is `this`
  bool is_root = false;    // the analysis may start from it

  // In the standard library, CCCL, Kokkos or hstdev. These choose a side by type, never by a flag.
  bool is_standard = false;

  bool calls_indirectly = false;
  bool takes_code_addresses = false;  // of functions or vtables
  std::string class_name;             // of a member, or what a cudaMalloc<T> allocates
  std::string text;                   // of a string literal, if it may be a format with %s
  std::int64_t size = 0;              // of a device variable, if it is known
  std::vector<index> references;
  std::string encoded_code;

  bool is_function() const { return is >= kind::function; }

  friend auto fields_of(entity& it) {
    return std::tie(it.names, it.is, it.runs_on, it.bound, it.starts, it.does, it.is_defined,
                    it.is_constant, it.is_member, it.is_root, it.is_standard, it.calls_indirectly,
                    it.takes_code_addresses, it.class_name, it.text, it.size, it.references,
                    it.encoded_code);
  }
};

// One translation unit.
struct unit {
  bool counts_bytes = false;  // clang has compiled its host code
  bool names_pageable_access = false;
  std::vector<source_file> files;
  std::vector<field> fields;
  std::vector<entity> entities;

  friend auto fields_of(unit& it) {
    return std::tie(it.counts_bytes, it.names_pageable_access, it.files, it.fields, it.entities);
  }
};

// The name that every string literal has.
inline constexpr std::string_view string_literal = "\"";

}  // namespace hstdev::audit::ir
