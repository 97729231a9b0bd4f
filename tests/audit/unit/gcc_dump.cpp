#include "read/host/gcc_dump.hpp"

#include "host_samples.hpp"

namespace hstdev::audit::tests {

// The function `f` with these blocks, beside a function `g`, its alias and a variable `v`.
side_code gcc_function_with(const std::string& blocks, const std::string& calls = "",
                            const std::string& locals = "") {
  return read_gcc_dump(
      gcc_file(
          gcc_symbol("f/1", gcc_definition, "public", calls) + gcc_symbol("g/2", "function") +
              gcc_symbol("*alias/3", "function definition analyzed alias", "", "", "g/2 (alias)") +
              gcc_symbol("v/4", "variable definition analyzed"),
          gcc_body(blocks, locals)),
      files());
}

TEST_CASE("GCC's dump gives a call with its line, whatever its arguments") {
  for (const char* call :
       {"<gD.5, NULL>", "<*aliasD.6, _1, -1, 2.0e+0, 0B, { 1, 2 }> [return slot optimization]",
        R"(<gD.5, pD.4->aD.7[xD.2], [a [1].cu:1:2] "a\", > b", __for_range D.8, &<retval>>)",
        "<gD.5, NULL, MEM <int[2]> [(struct ._anon_1D.7 * {ref-all})pD.4 + 8B], BIT_FIELD_REF "
        "<xD.2, 8, 0>>"}) {
    CAPTURE(call);
    side_code code =
        gcc_function_with(gcc_block(2, "  [main.cu:12:3] gimple_call " + std::string(call)), "g/2");
    find_references(code);
    const auto& made = code["f"].references;
    const auto to_g = std::ranges::find(made, &code["g"], &reference::target);
    REQUIRE(to_g != made.end());
    CHECK((to_g->how == use::call && to_g->where.line == 12 && to_g->where.is_in_main_source()));
  }
}

TEST_CASE("GCC's dump tells what an address is taken for") {
  const auto use_in = [](const std::string& statements, const std::string& calls = "") {
    return use_of_v(gcc_function_with(gcc_block(2, statements), calls, "  intD.9 * vD.9;\n"));
  };
  CHECK(use_in("gimple_assign <var_decl, _1, vD.5, NULL, NULL>") == use::access);
  CHECK(use_in("gimple_assign <constructor, vD.5, {}, NULL, NULL>") == use::access);
  CHECK(use_in("gimple_assign <ssa_name, vD.5.aD.6[_1], _2, NULL, NULL>") == use::access);
  CHECK(use_in("gimple_assign <pointer_plus_expr, _1, &vD.5, 4, NULL>\n"
               "gimple_assign <mem_ref, _2, *_1, NULL, NULL>") == use::access);
  CHECK(use_in("gimple_asm <\n    STRING <\n    a\n}\n    >\n    OUTPUT: \"=m\" vD.5\n  >") ==
        use::access);
  CHECK(use_in("gimple_call <gD.6, NULL, &vD.5.aD.7>", "g/2") == use::pass_on);
  CHECK(use_in("gimple_assign <addr_expr, pD.4->aD.6, &vD.5, NULL, NULL>") == use::pass_on);
  CHECK(use_in("gimple_return <&vD.5>") == use::address);
  CHECK(use_in("gimple_assign <constructor, vD.5, {CLOBBER(eol)}, NULL, NULL>") == use::call);
  // A local of the same name.
  CHECK(use_in("gimple_assign <var_decl, _1, vD.9, NULL, NULL>") == use::call);
}

TEST_CASE("GCC's dump gives branches, members and types") {
  const auto calls_g = [](const std::string& branch, const lines& targets) {
    side_code code =
        gcc_function_with(gcc_block(2, branch, {}, targets) +
                              gcc_block(3, "gimple_label <<L1>>\ngimple_call <gD.5, NULL>", {"2"}) +
                              gcc_block(4, "gimple_label <<L2>>\ngimple_return <NULL>", {"2"}),
                          "g/2");
    find_references(code);
    return !code["f"].references.empty();
  };
  const std::string gotos = "\n    goto <bb 3>; [INV]\n  else\n    goto <bb 4>; [INV]";
  CHECK(calls_g("gimple_cond <ne_expr, xD.2, 0, NULL, NULL>" + gotos, {"3", "4"}));
  CHECK(calls_g("gimple_cond <lt_expr, 1, 2, NULL, NULL>" + gotos, {"3", "4"}));
  CHECK(!calls_g("gimple_cond <gt_expr, 1, 2, NULL, NULL>" + gotos, {"3", "4"}));
  CHECK(calls_g("gimple_switch <3, default: <L2> [INV], [a.cu:1:1] case 2 ... 4: <L1> [INV]>",
                {"4", "3"}));
  CHECK(!calls_g("gimple_switch <5, default: <L2> [INV], case 2 ... 4: <L1> [INV]>", {"4", "3"}));

  side_code code = gcc_function_with(
      gcc_block(2, "gimple_assign <component_ref, _1, pD.4->sideD.5, NULL, NULL>"));
  const function_body& body = code["f"].body;
  CHECK(body.parameter_count == 2);
  CHECK((body.variables[1].name == "p" && body.variables[1].of->target->name == "tile"));
  CHECK(body.blocks[0].instructions.at(0).member_name == "side");
  CHECK(body.blocks[0].instructions.at(1).does == operation::load);
}

TEST_CASE("GCC's symbol table gives the linkage") {
  const auto linkage_with = [](const std::string& visibility) {
    return read_gcc_dump(
               gcc_file(gcc_symbol("f/1", gcc_definition, visibility), gcc_body(gcc_block(2, ""))),
               files())["f"]
        .reach;
  };
  CHECK(linkage_with("force_output") == linkage::local);
  CHECK(linkage_with("externally_visible public") == linkage::exported);
  CHECK(linkage_with("public weak comdat comdat_group:f one_only") == linkage::local);
  CHECK(linkage_with("forced_by_abi public weak comdat_group:f one_only") == linkage::instantiated);
}

TEST_CASE("a body that does not match GCC's symbol table is refused") {
  CHECK_THROWS_WITH(gcc_function_with(gcc_block(2, ""), "g/2"),
                    ContainsSubstring("does not match"));
  CHECK_THROWS_WITH(gcc_function_with(gcc_block(2, "gimple_call <gD.5, NULL>")),
                    ContainsSubstring("does not match"));
  CHECK_THROWS_WITH(gcc_function_with(gcc_block(2, "", {}, {"3"})),
                    ContainsSubstring("do not fit"));
  CHECK_THROWS_WITH(gcc_function_with(gcc_block(2, "g ();")),
                    ContainsSubstring("unknown statement"));
}

TEST_CASE("a local is declared though its type has bounds, and a throw is told from a return") {
  const std::string call = "  gimple_call <fD.1, NULL, rowD.5>";
  const side_code code =
      read_gcc_dump(gcc_file(gcc_symbol("f/1", gcc_definition, "", "f/1"),
                             gcc_body(gcc_block(2, call, {}, {"4", "3"}) +
                                          gcc_block(3, "  gimple_return <NULL>", {"2"}) +
                                          gcc_block(4, "  gimple_resx <1>", {"2"}),
                                      "  intD.9[3] * const rowD.5;\n")),
                    files());
  const function_body& body = code.find("f")->body;
  CHECK(body.variables.at(2).name == "row");
  CHECK(is_a(type::kind::pointer, body.variables.at(2).of));
  CHECK((body.blocks[0].edges.at(0).is_exceptional && !body.blocks[0].edges.at(1).is_exceptional));
}

}  // namespace hstdev::audit::tests
