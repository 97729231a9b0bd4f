// The part of a unit's call graph that the link needs: the paths to other files, and to wrong
// references that only another file can reach.

#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <tuple>
#include <vector>

#include "model/symbol.hpp"

namespace hstdev::audit {

struct call_graph {
  static constexpr std::size_t no_file = std::numeric_limits<std::size_t>::max();

  // A place, with an index into `files`.
  struct position {
    std::size_t file = no_file;
    int line = 0;

    friend auto fields_of(position& it) { return std::tie(it.file, it.line); }
  };

  struct link {
    std::size_t target = 0;
    use how = use::call;
    position where;

    friend auto fields_of(link& it) { return std::tie(it.target, it.how, it.where); }
  };

  struct node {
    std::vector<std::string> names;  // a constructor has several
    side runs_on = side::host;
    role is = role::elsewhere;
    linkage reach = linkage::local;
    bool is_entry = false;  // it counts even if nothing in the program is seen to use it
    position starts_at;
    std::vector<link> links;

    friend auto fields_of(node& it) {
      return std::tie(it.names, it.runs_on, it.is, it.reach, it.is_entry, it.starts_at, it.links);
    }
  };

  struct deferred_fault {
    std::size_t function = 0;
    std::size_t link = 0;
    std::string check;
    std::string message;
    std::string fix;
    std::vector<std::string> details;

    friend auto fields_of(deferred_fault& it) {
      return std::tie(it.function, it.link, it.check, it.message, it.fix, it.details);
    }
  };

  std::vector<source_file> files;
  std::vector<node> nodes;
  std::vector<deferred_fault> faults;
  std::vector<std::string> virtual_on_device;  // the functions in the device's vtables
  std::vector<std::string> exported;  // all of the host's, to tell them apart after a partial link

  friend auto fields_of(call_graph& it) {
    return std::tie(it.files, it.nodes, it.faults, it.virtual_on_device, it.exported);
  }
};

}  // namespace hstdev::audit
