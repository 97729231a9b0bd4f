// Seeded property tests of the readers. `--rng-seed` replays a failure.

#include <catch2/catch_get_random_seed.hpp>
#include <map>
#include <random>
#include <set>

#include "host_samples.hpp"
#include "model/names.hpp"
#include "read/host/cuda_roles.hpp"
#include "read/host/gcc_dump.hpp"
#include "read/host/llvm_module.hpp"

namespace hstdev::audit::tests {

enum class format : unsigned char { device, gcc, llvm };

// Functions that call each other at random, in cycles too, and some of them the wrong side. The
// same graph is written in each format, with a branch and a line of its own for each call.
class random_program {
 public:
  explicit random_program(std::mt19937& random) : calls_(size) {
    for (auto& of_one : calls_) {
      for (auto count = random() % 4; count > 0; --count) {
        of_one.emplace_back(static_cast<int>(random() % (size + 1)), ++last_line_);
      }
    }
  }

  std::string text(format as) const {
    return as == format::device ? for_device() : as == format::gcc ? for_gcc() : for_llvm();
  }

  std::set<int> wrong_lines() const {
    std::set<int> wrong;
    std::set<int> reached{0};
    for (int round = 0; round < size; ++round) {
      for (const int caller : std::set(reached)) {
        for (const auto& [callee, line] : calls_of(caller)) {
          (callee == size ? wrong : reached).insert(callee == size ? line : callee);
        }
      }
    }
    return wrong;
  }

 private:
  static constexpr int size = 12;

  // No one wrong character turns a name into another.
  static std::string name(int i) { return i == size ? "_Z5wrongv" : numbered("f@_@", i); }
  static std::string numbered(const std::string& text, int i) {
    return replaced(text, "@", std::to_string(i));
  }

  const std::vector<std::pair<int, int>>& calls_of(int i) const {
    return calls_[static_cast<std::size_t>(i)];
  }

  std::string for_device() const {
    std::string declarations;
    std::string definitions;
    for (int i = 0; i < size; ++i) {
      const std::string head = "___device__(static __no_sc__) int " + name(i) + "(int x)";
      declarations += head + ";\n";
      definitions += head + "{ {";
      for (const auto& [callee, line] : calls_of(i)) {
        definitions +=
            numbered("\n# @ \"main.cu\"\nif (x) { x = ((" + name(callee) + "(x)) + 1); }", line);
      }
      definitions += " } }\n";
    }
    return declarations + device_file(definitions, name(0) + "(x);");
  }

  std::string for_gcc() const {
    std::string symbols =
        gcc_symbol("exit/100", "function") + gcc_symbol("__nv_save_fatbinhandle/101", "function") +
        gcc_symbol("__nv_cudaEntityRegisterCallback/102", gcc_definition, "", "a/101") +
        gcc_symbol(numbered(name(size) + "/@", size), gcc_definition, "", "exit/100");
    std::string bodies =
        gcc_body(gcc_block(2, "gimple_call <__nv_save_fatbinhandleD.5, NULL>")) +
        gcc_body(
            gcc_block(
                2,
                "gimple_assign <integer_cst, ___D.6, 1, NULL, NULL>\ngimple_call <exitD.7, NULL>"),
            "  volatile intD.9 ___D.6;\n");
    for (int i = 0; i < size; ++i) {
      std::string callees;
      std::string blocks;
      lines before;
      int number = 2;
      for (const auto& [callee, line] : calls_of(i)) {
        const lines own{std::to_string(number), std::to_string(number + 1),
                        std::to_string(number + 2)};
        callees += numbered(name(callee) + "/@ ", callee);
        blocks += gcc_block(number,
                            "gimple_cond <ne_expr, xD.2, 0, NULL, NULL>\n  goto <bb " + own[1] +
                                ">;\nelse\n  goto <bb " + own[2] + ">;",
                            before, {own[1], own[2]});
        blocks += gcc_block(
            number + 1,
            numbered("[main.cu:@:1] gimple_call <" + name(callee) + "D.8, _@, xD.2>", line),
            {own[0]}, {own[2]});
        before = {own[0], own[1]};
        number += 2;
      }
      symbols += gcc_symbol(numbered(name(i) + "/@", i), gcc_definition,
                            i == 0 ? "externally_visible public" : "", callees);
      bodies += gcc_body(blocks + gcc_block(number, "gimple_return <xD.2>", before));
    }
    return gcc_file(symbols, bodies);
  }

  std::string for_llvm() const {
    std::string text =
        "declare void @exit()\ndeclare void @__nv_save_fatbinhandle()\n"
        "define internal void @__nv_cudaEntityRegisterCallback() {\n"
        "  call void @__nv_save_fatbinhandle()\n  ret void\n}\n"
        "define internal void @_Z5wrongv() {\n  %___ = alloca i32\n  store i32 1, ptr %___\n"
        "  call void @exit()\n  unreachable\n}\n";
    for (int i = 0; i < size; ++i) {
      text += std::string("define ") + (i == 0 ? "" : "internal ") + "void @" + name(i) +
              "(i1 %x) {\nentry:\n";
      for (const auto& [callee, line] : calls_of(i)) {
        text += numbered("  br i1 %x, label %then@_@, label %next@_@\n\nthen@_@:\n", line) +
                "  call void @" + name(callee) +
                numbered("(i1 %x), !dbg !@\n  br label %next@_@\n\nnext@_@:\n", line);
      }
      text += "  ret void\n}\n";
    }
    return llvm_file(text, last_line_);
  }

  std::vector<std::vector<std::pair<int, int>>> calls_;  // each with its line
  int last_line_ = 1;
};

std::set<int> reported_lines(format as, const std::string& text) {
  program whole;
  if (as == format::device) {
    settle(
        whole.devices
            .emplace_back(device_pass_code{read_device_code(text, stub_of_one_kernel, files()), ""})
            .code);
  } else {
    find_cuda_roles(
        whole.host.emplace((as == format::gcc ? read_gcc_dump : read_llvm_module)(text, files())));
  }
  std::set<int> reported;
  for (const finding& each : findings_in(whole)) reported.insert(each.where.line);
  return reported;
}

// Whether the audit would let the file through.
bool passes(format as, const std::string& text) {
  try {
    return reported_lines(as, text).empty();
  } catch (const unreadable&) {
    return false;
  }
}

template <class Check>
void for_random_programs(int count, std::initializer_list<format> formats, Check check) {
  std::mt19937 random(Catch::getSeed());
  for (int round = 0; round < count; ++round) {
    const random_program sample(random);
    for (const format as : formats) {
      const std::string text = sample.text(as);
      CAPTURE(round, text);
      check(sample, as, text, random);
    }
  }
}

constexpr auto all_formats = {format::device, format::gcc, format::llvm};

TEST_CASE("the readers find exactly the wrong calls that can be reached") {
  for_random_programs(50, all_formats,
                      [](const auto& sample, format as, const auto& text, auto& /*random*/) {
                        REQUIRE(reported_lines(as, text) == sample.wrong_lines());
                      });
}

TEST_CASE("a truncated file is refused") {
  for_random_programs(15, all_formats,
                      [](const auto& /*sample*/, format as, const auto& text, auto& random) {
                        const std::size_t last_needed = text.find_last_not_of('\n');
                        for (int i = 0; i < 10; ++i) {
                          std::size_t end = random() % last_needed;
                          // A cut between two lines is the hardest to see.
                          if (i % 2 == 0) end = text.rfind('\n', end) + 1;
                          CAPTURE(end);
                          REQUIRE_THROWS_AS(reported_lines(as, text.substr(0, end)), unreadable);
                        }
                      });
}

TEST_CASE("a file with a block of noise is refused") {
  for_random_programs(
      50, all_formats, [](const auto& /*sample*/, format as, std::string text, auto& random) {
        const std::size_t first = random() % (text.size() - 256);
        std::generate_n(text.data() + first, 256, [&] { return static_cast<char>(random()); });
        REQUIRE_THROWS_AS(reported_lines(as, text), unreadable);
      });
}

TEST_CASE("device code that has lost a bracket is refused") {
  for_random_programs(50, {format::device},
                      [](const auto& /*sample*/, format as, std::string text, auto& random) {
                        text.erase(text.find_first_of("(){}", random() % text.rfind('}')), 1);
                        REQUIRE_THROWS_AS(reported_lines(as, text), unreadable);
                      });
}

TEST_CASE("a garbled word does not hide a fault of the host") {
  for_random_programs(40, {format::gcc, format::llvm},
                      [](const auto& sample, format as, const auto& text, auto& random) {
                        for (int i = 0; i < 10 && !sample.wrong_lines().empty(); ++i) {
                          std::string garbled = text;
                          const std::size_t at = random() % text.size();
                          garbled[at] = static_cast<char>('A' + random() % 26);
                          CAPTURE(at, garbled[at]);
                          REQUIRE(!passes(as, garbled));
                        }
                      });
}

TEST_CASE("a lost line of GCC's dump does not hide a fault") {
  for_random_programs(
      40, {format::gcc}, [](const auto& sample, format as, const auto& text, auto& random) {
        for (int i = 0; i < 10 && !sample.wrong_lines().empty(); ++i) {
          const std::size_t start = text.rfind('\n', random() % (text.size() - 1)) + 1;
          CAPTURE(start);
          REQUIRE(!passes(as, std::string(text).erase(start, text.find('\n', start) + 1 - start)));
        }
      });
}

// Such a file may be another valid one, so all that holds is that nothing else goes wrong.
TEST_CASE("no edit of a file crashes a reader") {
  const lines pieces{"(",   ")",     "{",     "}",   "[",    "]",       "<",     ">",  "()",
                     "{}",  ";",     ":",     "?",   "\"",   "\\",      "#",     "\n", ",",
                     "if ", "else ", "case ", "do ", "for ", "switch ", "goto ", "!",  " ",
                     "=",   "*",     "&",     "%",   "@",    "D.1",     "MEM[",  "->", "0"};
  int passed = 0;
  int total = 0;
  for_random_programs(200, all_formats,
                      [&](const auto& /*sample*/, format as, std::string text, auto& random) {
                        for (auto edits = 1 + random() % 3; edits > 0; --edits) {
                          const std::size_t at = random() % text.size();
                          text.replace(at, random() % 3, pieces[random() % pieces.size()]);
                        }
                        passed += passes(as, text) ? 1 : 0;
                        ++total;
                        short_name("_ZN" + text.substr(random() % text.size(), 40));
                      });
  CHECK((0 < passed && passed < total));
}

}  // namespace hstdev::audit::tests
