// The parts of the points-to analysis: paths, values, memory, guards, and what packs its code.

#include <catch2/catch_get_random_seed.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <random>

#include "flow/domain/memory.hpp"
#include "flow/engine/guards.hpp"
#include "samples.hpp"
#include "util/compression.hpp"

namespace hstdev::audit::tests {

ir::field field_named(const std::string& name, std::int64_t offset) {
  ir::field made;
  made.name = name;
  made.identity = made.offset = offset;
  return made;
}

// A struct of two pointers and two objects for them, as either host compiler gives them.
struct small_heap {
  explicit small_heap(bool counts_bytes) : paths(counts_bytes) {}

  value add(space in) {
    const object_id id = heap.add({{in}});
    heap.start_life(id);
    return value::address({id}, 0);
  }
  value member(value object, const ir::field& wanted) {
    object.first.at = paths.member(object.first.at, wanted, 0);
    return object;
  }
  void store(const value& to, const value& stored) {
    heap.store(to, paths.size_of_pointer(), stored);
  }
  value load(const value& from) { return heap.load(from, paths.size_of_pointer()); }

  ir::field first_field = field_named("first", 8);
  ir::field second_field = field_named("second", 16);
  access_paths paths;
  memory heap{paths};
  value holder = add(space::host);
  value first = member(holder, first_field);
  value second = member(holder, second_field);
  value on_host = add(space::host);
  value on_device = add(space::device);
};

TEST_CASE("an unknown index may be any element, and no other member") {
  small_heap it(GENERATE(false, true));
  const auto element = [&](std::optional<std::int64_t> index) {
    return it.paths.element(path::start, index, 32);
  };
  const auto first_of = [&](path object) { return it.paths.member(object, it.first_field, 0); };
  const area any{first_of(element(std::nullopt)), it.paths.size_of_pointer()};
  CHECK(it.paths.locate(first_of(element(3)), any).has_value());
  CHECK(!it.paths.locate(it.paths.member(element(3), it.second_field, 0), any));
  CHECK(!it.paths.locate(first_of(element(3)), {first_of(element(2)), any.size}));
  CHECK(!it.paths.is_exact(it.paths.joined(element(1), element(2)).value_or(path::start)));
}

TEST_CASE("a join keeps each origin, and null, and what is not known") {
  small_heap it(GENERATE(false, true));
  const value either = it.heap.joined(it.on_host, it.on_device);
  CHECK(it.heap.values.targets(either).size() == 2);
  CHECK(either == it.heap.joined(it.on_device, either));
  CHECK(it.heap.joined(either, value::of(0)).may_be_null());
  CHECK(!it.heap.joined(either, value::unknown()).is_known());
  CHECK(it.heap.joined(value::of(0), value::of(1), true).is == scalar::unknown);
  CHECK(it.heap.joined(value::of(0), value::of(1), false).is == scalar::computed);
}

TEST_CASE("a store replaces only what it is sure to hit") {
  small_heap it(GENERATE(false, true));
  it.store(it.first, it.on_host);
  it.store(it.second, it.on_host);
  it.store(it.first, it.on_device);
  CHECK(it.load(it.first) == it.on_device);
  CHECK(it.load(it.second) == it.on_host);

  it.heap.start_life(it.holder.first.object);
  it.store(it.second, it.on_device);
  CHECK(it.load(it.second) == it.heap.joined(it.on_host, it.on_device));
}

TEST_CASE("a copy of a struct keeps its members apart") {
  small_heap it(GENERATE(false, true));
  it.store(it.first, it.on_host);
  it.store(it.second, it.on_device);
  const value copy = it.add(space::host);
  it.heap.store(copy, ir::whole, it.heap.load(it.holder, ir::whole));
  CHECK(it.load(it.member(copy, it.first_field)) == it.on_host);
  CHECK(it.load(it.member(copy, it.second_field)) == it.on_device);
}

TEST_CASE("a join of two states says whether it has widened the first") {
  small_heap it(GENERATE(false, true));
  it.store(it.first, it.on_host);
  const memory_state earlier = it.heap.now;
  it.store(it.first, it.on_device);
  CHECK(it.heap.join(it.heap.now, earlier));
  CHECK(!it.heap.join(it.heap.now, earlier));
  CHECK(it.heap.values.targets(it.load(it.first)).size() == 2);
}

TEST_CASE("unknown code and unknown pointers change what has escaped, and nothing else") {
  small_heap it(GENERATE(false, true));
  it.store(it.first, it.on_host);
  it.heap.forget_visible();
  it.store(value::unknown(), it.on_device);
  CHECK(it.load(it.first) == it.on_host);

  it.heap.escape({&it.holder, 1});
  it.store(value::unknown(), it.on_device);
  CHECK(it.heap.values.targets(it.load(it.first)).size() == 2);
  it.heap.forget_visible();
  CHECK(!it.load(it.first).is_known());
}

// Block 0 goes to 1, which has the fault, or to 2. Only with `returns` does 2 go on.
bool is_unavoidable(scalar selector, bool returns,
                    const std::vector<std::size_t>& correctly_using) {
  ir::code code;
  code.blocks.resize(3);
  code.blocks[0].edges.resize(2);
  code.blocks[0].edges[0].to = 1;
  code.blocks[0].edges[1].to = 2;
  code.blocks[1].instructions.push_back({operation::leave, ir::none, {}});
  if (returns) code.blocks[2] = code.blocks[1];
  const function_code function{code, control_flow(code, side::host)};
  const std::vector<decision> decisions{{selector}, {scalar::status}, {scalar::status}};
  return guards(function, decisions)
      .is_unavoidable({1}, correctly_using,
                      [](const decision& branch) { return branch.is == scalar::unknown; });
}

TEST_CASE("a flag leads round a fault, and a test of a size, a status or the thread does not") {
  CHECK(!is_unavoidable(scalar::unknown, true, {}));
  CHECK(is_unavoidable(scalar::unknown, false, {}));
  for (const scalar test : {scalar::computed, scalar::status, scalar::varying}) {
    CHECK(is_unavoidable(test, true, {}));
  }
  CHECK(!is_unavoidable(scalar::computed, true, {2}));
}

TEST_CASE("a copy of a persistent map shares all but what changes") {
  persistent_map<int> first;
  for (std::uint32_t key = 0; key < 1000; ++key) first[key] = 1;
  persistent_map<int> second = first;
  second[7] = 2;
  second.erase(900);
  std::vector<std::uint32_t> changed;
  first.for_each_difference(second, [&](auto key, auto... /*entries*/) { changed.push_back(key); });
  CHECK(changed == std::vector<std::uint32_t>{7, 900});
  CHECK(first[7] == 1);
}

TEST_CASE("what is compressed comes back, and half of it is refused") {
  std::mt19937 random(Catch::getSeed());
  std::string text;
  for (int round = 0; round < 200; ++round) {
    REQUIRE(decompressed(compressed(text)) == text);
    text += static_cast<char>(random());
    text += text.substr(random() % text.size(), 100);
  }
  const std::string packed = compressed(text);
  CHECK(packed.size() < text.size() / 2);
  CHECK_THROWS_AS(decompressed(packed.substr(0, packed.size() / 2)), unreadable);
}

}  // namespace hstdev::audit::tests
