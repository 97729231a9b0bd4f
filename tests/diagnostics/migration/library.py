"""A small library under nvcc's pragma, and each form that docs/migrating.md gives its functions."""

from dataclasses import dataclass, replace
from enum import Enum

SIDES = "(hstdev::hdc<T>)"
GUARDED = "hstdev::guarded<T>"


class Form(Enum):
    PRAGMA = "under the pragma"
    BODY_GUARD = "with a guard in its body"
    DISPATCHED = "dispatched"
    EXACT = "in the exact form"
    BARE = "under the bare macro"  # The manual warns of it, and the test's control takes it.


@dataclass(frozen=True)
class Function:
    """A function template over T, or with `member` a member of bag<T>."""

    name: str
    result: str
    parameters: tuple[str, ...]
    body: str
    use: str  # What a kernel's callee does with it, given `T* p`.
    member: bool = False
    initialisers: str = ""
    pack: bool = False

    @property
    def is_constructor(self):
        return self.name == "bag"

    @property
    def takes_guarded(self):
        is_operator = self.name.startswith("operator") and self.name != "operator()"
        return not (self.pack or is_operator or self.name == "~bag")

    @property
    def forms(self):
        """Those that the manual allows, in the order in which a port may pass through them."""
        if self.is_constructor:
            return [Form.DISPATCHED]
        return [Form.BODY_GUARD, *[Form.DISPATCHED] * self.takes_guarded, Form.EXACT]

    @property
    def template_parameters(self):
        return "class T, class... Ts" if self.pack else "class T"

    def declarator(self):
        return f"{self.result} {self.name}({', '.join(self.parameters)})"

    def unchecked(self, pragma, body):
        head = "" if self.member else f"template <{self.template_parameters}>"
        definition = f"{self.declarator()} {self.initialisers} {{ {body} }}"
        return f"{pragma}\n{head} __host__ __device__ {definition}"

    def bare(self):
        declarator, rest = self.declarator(), f"{self.initialisers} {{ {self.body} }}"
        if self.member:
            return f"HSTDEV_DISPATCH_MEMBER({SIDES}, ({declarator}), {rest})"
        return f"HSTDEV_DISPATCH(({self.template_parameters}), {SIDES}, {declarator} {rest})"

    def dispatched(self):
        if self.pack:
            return replace(self, parameters=(GUARDED, *self.parameters)).bare()
        return replace(self, parameters=(*self.parameters, GUARDED + " = {}")).bare()

    def exact(self):
        inner = replace(self, name=f"inner{FUNCTIONS.index(self)}", result=self.result or "void")
        arguments = [p.split()[-1] + "..." * ("..." in p) for p in self.parameters]
        call = f"{inner.name}({', '.join(['{}'] * self.pack + arguments)});"
        front = self.unchecked("HSTDEV_UNCHECKED", f"return {call}" if self.result else call)
        return f"{inner.dispatched()}\n{front}"

    def text(self, form):
        if form is Form.PRAGMA:
            return self.unchecked("#pragma nv_exec_check_disable", self.body)
        if form is Form.BODY_GUARD:
            return self.unchecked("HSTDEV_UNCHECKED", "hstdev::guard<T>(); " + self.body)
        if form is Form.DISPATCHED:
            return self.dispatched()
        if form is Form.BARE:
            return self.bare()
        return self.exact()


# Callees come before their callers. The members only copy a T, so a closure will do for one too.
FUNCTIONS = [
    Function("put", "void", ("T* to", "const T& x"), "::new (to) T(x);", "put(p, p[1]);"),
    Function(
        "exchange",
        "void",
        ("T& a", "T& b"),
        "const T kept = a; put(&a, b); put(&b, kept);",
        "exchange(p[0], p[1]);",
    ),
    Function(
        "reverse",
        "void",
        ("T* first", "int n"),
        "for (int i = 0; i < n / 2; ++i) exchange(first[i], first[n - 1 - i]);",
        "reverse(p, 4);",
    ),
    Function(
        "put_all",
        "void",
        ("T* to", "const Ts&... xs"),
        "(put(to++, xs), ...);",
        "put_all(p, p[4], p[5]);",
        pack=True,
    ),
    Function(
        "bag",
        "",
        ("T* memory",),
        "put(items, memory[7]);",
        "bag<T> b(p);",
        member=True,
        initialisers=": items(memory)",
    ),
    Function(
        "bag",
        "",
        ("const bag& other",),
        "put(items, *other.items);",
        "bag<T> b(p); bag<T> c(b);",
        member=True,
        initialisers=": items(other.items + 8)",
    ),
    Function("~bag", "", (), "put(items + 6, *items);", "bag<T>{p + 1};", member=True),
    Function("flip", "void", (), "reverse(items, 2);", "bag<T>(p).flip();", member=True),
    Function(
        "operator()",
        "void",
        ("int i",),
        "exchange(*items, items[i]);",
        "bag<T>{p}(3);",
        member=True,
    ),
    Function(
        "operator+=",
        "bag&",
        ("const T& x",),
        "put_all(items + 2, x, x); return *this;",
        "bag<T>{p} += p[9];",
        member=True,
    ),
]


def library_text(forms):
    """The library with each of FUNCTIONS in its form."""
    texts = {True: [], False: []}
    for index, function in enumerate(FUNCTIONS):
        texts[function.member].append(function.text(forms[index]))
    return "\n".join(
        [*texts[False], "template <class T> struct bag { T* items;", *texts[True], "};"]
    )
