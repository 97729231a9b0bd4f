// Seeded property tests of the readers. `--rng-seed` replays a failure.

#include <catch2/catch_get_random_seed.hpp>
#include <random>
#include <set>

#include "audit/faults.hpp"
#include "audit/names.hpp"
#include "samples.hpp"

namespace hstdev::audit::tests {

// Functions that call each other at random, in cycles too, and some of them the wrong side. The
// same graph is written as device code and as host code, with a line of its own for each call.
struct random_program {
  static constexpr unsigned size = 12;
  std::string device;
  std::string host;
  std::set<int> wrong_lines;

  explicit random_program(std::mt19937& random) {
    const auto name = [](unsigned i) { return i == size ? "_Z5wrongv" : "f" + std::to_string(i); };
    std::vector<std::vector<std::pair<unsigned, int>>> calls(size);
    std::string declarations;
    std::string definitions;
    std::string functions =
        "\t.globl\tf0\n" + host_function(name(size), "\tcall\thstdev_audit_stand_in");
    int line = 1;
    for (unsigned i = 0; i < size; ++i) {
      std::string statements;
      std::string instructions;
      for (auto count = random() % 4; count > 0; --count) {
        const auto callee = static_cast<unsigned>(random() % (size + 1));
        calls[i].emplace_back(callee, ++line);
        const std::string number = std::to_string(line);
        statements +=
            "\n# " + number + " \"main.cu\"\nif (x) { x = ((" + name(callee) + "(x)) + 1); }";
        instructions += "\t.loc 1 " + number + " 0\n\t" + (random() % 2 == 0 ? "call\t" : "bl\t") +
                        name(callee) + "\n";
      }
      const std::string head = "___device__(static __no_sc__) int " + name(i) + "(int x)";
      declarations += head + ";\n";
      definitions.append(head).append("{ {").append(statements).append(" } }\n");
      functions += host_function(name(i), instructions);
    }
    device = declarations + device_file(definitions, "f0(x);");
    host = host_file(functions);

    std::set<unsigned> reached{0};
    for (unsigned round = 0; round < size; ++round) {
      for (const unsigned caller : std::set(reached)) {
        for (const auto& [callee, at] : calls[caller]) {
          if (callee == size) {
            wrong_lines.insert(at);
          } else {
            reached.insert(callee);
          }
        }
      }
    }
  }

  const std::string& text(side of) const { return of == side::host ? host : device; }
};

std::set<int> reported_lines(side of, const std::string& text) {
  program code;
  if (of == side::host) {
    code.host.emplace(read_host_code(text, files()));
  } else {
    code.devices.push_back(read_device_code(text, stub_of_one_kernel, files()));
  }
  std::set<int> reported;
  for (const fault& found : find_faults(code, {}))
    reported.insert(found.chain.front().where().line);
  return reported;
}

template <class Check>
void for_random_programs(int count, Check check) {
  std::mt19937 random(Catch::getSeed());
  for (int round = 0; round < count; ++round) {
    const random_program sample(random);
    for (const side of : {side::host, side::device}) {
      CAPTURE(round, sample.text(of));
      check(sample, of, random);
    }
  }
}

TEST_CASE("the readers find exactly the wrong calls that can be reached") {
  for_random_programs(100, [](const random_program& sample, side of, std::mt19937& /*random*/) {
    REQUIRE(reported_lines(of, sample.text(of)) == sample.wrong_lines);
  });
}

TEST_CASE("a truncated file is refused") {
  for_random_programs(30, [](const random_program& sample, side of, std::mt19937& random) {
    const std::string& text = sample.text(of);
    const std::size_t last_needed = of == side::host ? text.rfind("-stack") : text.rfind('}');
    for (int i = 0; i < 10; ++i) {
      std::size_t end = random() % last_needed;
      // A cut between two lines is the hardest to see.
      if (i % 2 == 0) end = text.rfind('\n', end) + 1;
      CAPTURE(end);
      REQUIRE_THROWS_AS(reported_lines(of, text.substr(0, end)), unreadable);
    }
  });
}

TEST_CASE("a file with a block of noise is refused") {
  for_random_programs(100, [](const random_program& sample, side of, std::mt19937& random) {
    std::string text = sample.text(of);
    const std::size_t first = random() % (text.size() - 256);
    std::generate_n(text.data() + first, 256, [&] { return static_cast<char>(random()); });
    REQUIRE_THROWS_AS(reported_lines(of, text), unreadable);
  });
}

TEST_CASE("device code that has lost a bracket is refused") {
  for_random_programs(50, [](const random_program& sample, side /*of*/, std::mt19937& random) {
    std::string text = sample.device;
    text.erase(text.find_first_of("(){}", random() % text.rfind('}')), 1);
    REQUIRE_THROWS_AS(reported_lines(side::device, text), unreadable);
  });
}

// Such a file may be another valid one, so all that holds is that nothing else goes wrong.
TEST_CASE("no edit of a file crashes a reader") {
  const lines pieces{"(",    ")",       "{",     "}",  "()", "{}",    ";",     ":",     "?",
                     "\"",   "\\",      "#",     "\n", ",",  "if ",   "else ", "case ", "do ",
                     "for ", "switch ", "goto ", "!",  " ",  ".loc ", "="};
  int refused = 0;
  for_random_programs(300, [&](const random_program& sample, side of, std::mt19937& random) {
    std::string text = sample.text(of);
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % text.size();
      text.replace(at, random() % 3, pieces[random() % pieces.size()]);
    }
    try {
      reported_lines(of, text);
    } catch (const unreadable&) {
      ++refused;
    }
    short_name("_ZN" + text.substr(random() % text.size(), 40));
  });
  CHECK(refused > 0);
}

}  // namespace hstdev::audit::tests
