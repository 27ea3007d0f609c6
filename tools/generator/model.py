"""What a declaration is made of.

In a family's strings, @key stands for the value of `key` in each of its types. C++ code has the
parameters by name, and also `name`, which is the block's, and `check`, which is its checks.
"""

import dataclasses
import enum
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

Values = Mapping[str, str]
Declared = TypeVar("Declared")


class Required(enum.Enum):
    REQUIRED = "required"


REQUIRED = Required.REQUIRED
POSITIVE = "positive"


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    """A key of kinds.KINDS. A field of Companion's alone may have any other, with its dtype as
    `convert`."""
    default: object = REQUIRED
    limits: tuple[float, float] | str | None = None
    """The lowest and the highest, or POSITIVE. Without any, a number must be finite."""
    keyword_only: bool = False
    apply: str | None = None
    """C++ that gives `value` to `op`, which makes the parameter settable. It also runs on a new
    block, unless the family's `op` expression takes the parameter."""
    setter: str | None = ""
    """ "name(argument)" where it is not set_NAME(NAME), or None for no public one."""
    getter: str | bool = False
    """True, or its name where that is not the parameter's."""
    label: str = ""
    stock_id: str = ""
    """In the stock Companion block, where it is not `name`."""
    start: str = ""
    """Companion's first value, where it is not `default`."""
    choices: Values = field(default_factory=dict)
    """Companion's menu, as code and label."""
    attributes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Of each choice, for Companion's templates."""
    tab: str = ""
    longest: str = "max_taps"
    """C++ for the most numbers that a list may have."""
    convert: str = ""
    """Replaces the kind's conversion from Python."""
    parts: Sequence["Parameter"] = ()
    """Python takes these in place of one C++ struct."""
    by_lane: str = ""
    """The method to which Python's constructor and setter give a value with one more axis."""

    def set_by(self) -> tuple[str, str]:
        """The setter's name, and its argument's."""
        method, _, argument = (self.setter or f"set_{self.name}({self.name})")[:-1].partition("(")
        return method, argument

    def got_by(self) -> str:
        return self.name if self.getter is True else self.getter or ""


@dataclass(frozen=True)
class Method:
    name: str
    result: str
    code: str | None
    """A C++ expression of `op`, evaluated with no work queued. None if the method needs GNU Radio,
    and is defined in lib/blocks."""
    parameters: Sequence[Parameter] = ()
    doc: str = ""
    is_const: bool = False
    """It reads only what never changes, so it does not wait for the op."""
    stores: bool = False
    """Its parameters are the block's, and their getters give the new values."""
    is_public: bool = True
    as_array_by_lane: bool = False


@dataclass(frozen=True)
class Port:
    """A Companion port. `vlen`, `count` and `hide` are expressions of the block's fields."""

    dtype: str
    vlen: str = ""
    count: str = ""
    label: str = ""
    optional: bool = False
    hide: str = ""


@dataclass(frozen=True)
class CompanionBlock:
    """A block in Companion. It has a field for each parameter that is not `given`."""

    id: str
    """Without gpudsp_."""
    label: str
    inputs: Sequence[Port] | None = None
    """By default one port of the type's `input`, `vlen` wide. Likewise `outputs`."""
    outputs: Sequence[Port] | None = None
    menu: Mapping[str, str | Values | None] = field(default_factory=dict)
    """For each option of the Type menu: one of the family's types, values for @keys, or None where
    only stock has it. One option alone needs no menu."""
    has_stock_ids: bool = False
    fields: Sequence[Parameter] = ()
    """Further ones, which also replace those with the same id."""
    given: Values = field(default_factory=dict)
    """Templates for the arguments that are not simply a field."""
    asserts: Sequence[str] = ()
    imports: Sequence[str] = ()
    make: str = ""
    """Replaces the class's name."""
    then: Sequence[str] = ()
    """Calls on the new block, which are repeated when a variable in them changes."""
    callbacks: Sequence[str] | None = None
    """Replace those that the setters give."""
    doc: str = ""
    """Replaces the family's."""


@dataclass(frozen=True)
class PerByte:
    """Nanoseconds on a fast desktop for each byte that a block reads or writes, as `gpudsp bench
    cpu-twins` ranks them. Each may be an expression."""

    stock: float | str
    cpu: float | str
    """Of the twin."""
    gpu: float = 0.005
    """On a modest card."""
    is_serial: str = "False"
    """Whether one GPU thread takes the samples one after another."""


@dataclass(frozen=True)
class DotProducts:
    """The work of a stock block that computes the direct form."""

    multiplies: str
    """Real ones, for each tap."""
    taps: str = "block.history()"
    for_each_output: int = 1
    has_fft_form: bool = False
    """Whether the twin can filter by FFT instead."""


@dataclass(frozen=True)
class Example:
    """A use of a twin, which the benchmark times and the tests compare with stock."""

    arguments: str = ""
    """As in a Python call, which may use `analog`, `fec`, `gr`, `firdes` and `noise_file()`."""
    suffix: str = ""
    """The type to time, where it is not the first."""
    inputs: int = 1
    outputs: int = 1
    min_share_of_copy: float | None = 0.85
    """Its target on a GPU."""
    share_read: float = 1
    """Of its input, if it skips long runs of items."""
    setters: Values = field(default_factory=dict)
    """For the tests: methods, and their arguments."""
    tolerance: float = 2e-6


@dataclass(frozen=True)
class Twin:
    """All that the accelerator, the tests and the benchmark know of a family's stock blocks.

    Its expressions are Python. They may use the stock block's present arguments by their names
    here, those of its methods, the `block` itself, and its numbers of `inputs` and `outputs`.
    """

    module: str
    cost: PerByte | DotProducts
    examples: Sequence[Example]
    differences: str = ""
    classes: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """Where stock's name is a function: the classes that it makes, and what each implies."""
    read_back: Values = field(default_factory=dict)
    """Further values for the expressions, from a new `block`. They replace arguments so named."""
    rate: str = "block.relative_rate()"
    """Its outputs for each input."""
    has_lanes: bool = False
    """Whether, with `vlen`, it does the work of so many stock blocks."""
    length: str = "0"
    """Of its history. If that changes before the start, stock's stream comes early."""
    stays_stock: Values = field(default_factory=dict)
    """Reasons, and when each holds."""
    drifts: str = "False"
    """Whether stock's rounding builds up in a way that the twin cannot follow."""
    draws_noise: bool = False
    """Whether its samples are stock's only if GNU Radio's random generator is the one we know."""
    counts_every_call: bool = False
    """Whether a setter acts each time that it is called, and not just by its last value."""
    first_calls: Values = field(default_factory=dict)
    """Methods that a moved twin needs called at first, and the argument of each."""
    ends_its_stream: bool = False
    makes_tags: str = "False"
    reads_tags: bool = False
    tag_rule: str = "None"
    """Where stock can part a tag from its sample: (rate, shift), for offset * rate - shift."""
    numbers_its_tags: bool = False
    """Whether stock's tags name it by its id, and not by its alias."""
    counts_its_ports: bool = False
    """Whether stock's setters refuse until a start has told it its numbers of ports."""
    writes_a_file: bool = False
    """Whether the twin must share the file that stock has opened, and no copy may run."""
    delays_its_tags: bool = False
    """Whether stock declares a sample delay for what the twin does by itself."""


@dataclass(frozen=True)
class Family:
    name: str
    """With @suffix, which is each key of `types`."""
    doc: str
    op: str
    """C++ that makes the op: its constructor, a static function of its class, or make_*()."""
    parameters: Sequence[Parameter] = ()
    types: Mapping[str, Values] = field(default_factory=lambda: {"": {}})
    methods: Sequence[Method] = ()
    companion: Sequence[CompanionBlock] = ()
    twin: Twin | None = None
    aliases: Sequence[str] = ()
    requires: str = ""
    """C++ statements that check the arguments beyond their limits."""
    derived: Sequence[Parameter] = ()
    """Further arguments for `op`. Each one's `convert` is C++ that may use GNU Radio."""
    then: str = ""
    """C++ statements on the new block, `made`."""
    messages: Values = field(default_factory=dict)
    """By port: C++ statements that act on `message`, with the block as `self`."""
    reports: Sequence[str] = ()
    """The op's message outputs."""
    on_arrays: bool = True
    """Whether gpudsp.ops has it."""
    array_base: str = ""
    """A class in python/gpudsp/_arrays/endings.py, if its shape does not tell how a stream ends, or
    "module.Class" for another module there."""
    header: str = ""
    """Where it is not that of the other families in its file."""
    template: tuple[str, str, Sequence[str]] | None = None
    """A C++ class template's parameters, its specialisation, and the types that are one."""
    cpp_members: str = ""

    @property
    def op_type(self) -> str:
        maker = self.op.partition("(")[0]
        return "gpudsp::op" if maker.startswith("make_") else maker.partition("::make")[0]

    @property
    def op_methods(self) -> list[Method]:
        return [each for each in self.methods if each.code is not None]

    @property
    def differences(self) -> str:
        return self.twin.differences if self.twin else ""

    def values_of(self, suffix: str) -> Values:
        return {"suffix": suffix, **self.types[suffix]}

    def blocks(self) -> list["Family"]:
        """One for each type, with its values filled in."""
        plain = dataclasses.replace(self, template=None)
        specialised = self.template[2] if self.template else ()
        return [
            filled(self if suffix in specialised else plain, self.values_of(suffix))
            for suffix in self.types
        ]


@dataclass(frozen=True)
class Declarations:
    """What each Python file in lib/ops defines, as DECLARATIONS."""

    category: str
    header: str
    includes: Sequence[str]
    families: Sequence[Family]
    header_text: str = ""
    """Declares what is written by hand, at the header's end."""


def filled(declared: Declared, values: Values) -> Declared:
    """A copy in which each @key that `values` has is replaced."""
    result: Any = declared
    if isinstance(declared, str):
        result = re.sub(r"@([a-z]+)", lambda key: values.get(key[1], key[0]), declared)
    elif isinstance(declared, list | tuple):
        result = type(declared)(filled(each, values) for each in declared)
    elif isinstance(declared, dict):
        result = {filled(key, values): filled(each, values) for key, each in declared.items()}
    elif isinstance(
        declared, Parameter | Method | Port | CompanionBlock | Family | Twin | DotProducts | Example
    ):
        result = dataclasses.replace(declared, **filled(vars(declared), values))
    return result  # type: ignore[no-any-return]


def python_parameters(parameters: Sequence[Parameter]) -> list[Parameter]:
    flat = [part for each in parameters for part in each.parts or [each]]
    return sorted(flat, key=lambda each: each.keyword_only)


def all_methods(block: Family) -> list[Method]:
    """Its own, after the setters and getters of its parameters."""
    methods = []
    for each in block.parameters:
        if each.apply is not None:
            name, argument = each.set_by()
            taken = dataclasses.replace(each, name=argument, default=REQUIRED, keyword_only=False)
            methods.append(Method(name, "void", "", [taken], is_public=each.setter is not None))
        if each.getter:
            methods.append(Method(each.got_by(), each.kind, "", is_const=each.apply is None))
    return [*methods, *block.methods]
