// The transitive closure of a graph.

#pragma once

#include <unordered_set>
#include <vector>

namespace hstdev::audit {

// `roots` and all that can be reached from them, each once and breadth first.
// `visit_successors(node, add)` calls `add` with each successor.
template <class Node>
std::vector<Node> reachable_nodes(const std::vector<Node>& roots, auto visit_successors) {
  std::vector<Node> found;
  std::unordered_set<Node> seen;
  const auto add = [&](Node node) {
    if (seen.insert(node).second) found.push_back(node);
  };
  for (const Node root : roots) add(root);
  for (std::size_t done = 0; done < found.size();) visit_successors(Node(found[done++]), add);
  return found;
}

}  // namespace hstdev::audit
