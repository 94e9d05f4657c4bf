"""`@frozen` does what a frozen dataclass with slots does."""

import copy
import inspect
import pickle
from dataclasses import KW_ONLY, FrozenInstanceError, field, replace

import pytest

from game.frozen import frozen


@frozen
class Note:
    _: KW_ONLY
    text: str = ""

    def __post_init__(self):
        object.__setattr__(self, "text", self.text.strip())


@frozen
class Step(Note):
    name: str
    inches: float = 6
    passed: list = field(default_factory=list, compare=False, repr=False)


@frozen
class Halt:
    pass


def test_a_constructor_takes_inherited_and_named_fields_with_their_defaults():
    assert list(inspect.signature(Step).parameters) == ["name", "inches", "passed", "text"]
    assert repr(Step("Orcs", text=" slowly ")) == "Step(text='slowly', name='Orcs', inches=6)"
    assert Step("Orcs").passed == [] and Step("Orcs").passed is not Step("Orcs").passed
    with pytest.raises(TypeError, match=r"Step.__init__\(\) missing 1 required positional argument: 'name'"):
        Step()


def test_values_are_equal_by_their_class_and_their_compared_fields():
    assert Step("Orcs", 3, ["ford"]) == Step("Orcs", 3) != Step("Orcs", 4)
    assert hash(Step("Orcs", 3, ["ford"])) == hash(("", "Orcs", 3))
    assert Halt() == Halt() != Note()


def test_a_value_cannot_be_changed_but_can_be_replaced_copied_and_pickled():
    step = Step("Orcs", passed=["ford"])
    for change in (lambda: setattr(step, "inches", 1), lambda: delattr(step, "inches")):
        with pytest.raises(FrozenInstanceError):
            change()
    assert not hasattr(step, "__dict__")
    assert replace(step, inches=1) == Step("Orcs", 1)
    assert pickle.loads(pickle.dumps((step, Halt()))) == (copy.copy(step), Halt())
    assert copy.deepcopy(step).passed == ["ford"]
