"""`@frozen`: `@dataclass(frozen=True, slots=True)`, with each method compiled when it is first used.

`dataclass` compiles six functions for every class as it is defined. Over all the orders, events and plans that took a
sixth of the time to open a battle, which uses under a tenth of those functions.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from typing import Any, NoReturn, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """A dataclass that is compared and hashed by its fields. A subclass with more fields must be `@frozen` too."""
    # For a class with no docstring, `dataclass` would look up the constructor to write one.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made = dataclass(init=False, repr=False, eq=False, slots=True)(cls)
    methods = {"__repr__": _repr, "__setattr__": _refuse, "__delattr__": _refuse, "__setstate__": _unpickle}
    for name, method in (methods | {name: _Uncompiled(made, name) for name in _SOURCES}).items():
        if name not in vars(cls):
            setattr(made, name, method)
    return made


class _Uncompiled:
    """Stands in for a method, and puts the real one in its place when it is looked up."""

    def __init__(self, cls: type, name: str) -> None:
        self._cls, self._name = cls, name

    def __get__(self, instance: object, owner: type) -> object:
        cls = self._cls
        scope: dict[str, Any] = {"_fields": {each.name: each for each in fields(cls)}, "_unset": MISSING}
        scope |= {f"_set_{name}": getattr(cls, name).__set__ for name in scope["_fields"]}
        exec(f"def {self._name}{_SOURCES[self._name](cls)}", scope)
        method = scope[self._name]
        method.__qualname__ = f"{cls.__name__}.{self._name}"
        setattr(cls, self._name, method)
        return method.__get__(instance, owner)


def _init_source(cls: type) -> str:
    positional, named, body = ["self"], list[str](), []
    for each in fields(cls):
        parameter = value = name = each.name
        if each.default is not MISSING:
            parameter += f"=_fields[{name!r}].default"
        elif each.default_factory is not MISSING:
            parameter += "=_unset"
            value = f"_fields[{name!r}].default_factory() if {name} is _unset else {name}"
        (named if each.kw_only else positional).append(parameter)
        body.append(f"_set_{name}(self, {value})")
    body.append("self.__post_init__()" if hasattr(cls, "__post_init__") else "pass")
    return f"({', '.join([*positional, '*', *named] if named else positional)}): {'; '.join(body)}"


def _compared(cls: type, whose: str) -> str:
    return f"({''.join(f'{whose}.{each.name},' for each in fields(cls) if each.compare)})"


_SOURCES: dict[str, Callable[[type], str]] = {
    "__init__": _init_source,
    "__hash__": lambda cls: f"(self): return hash({_compared(cls, 'self')})",
    "__eq__": lambda cls: (
        f"(self, other): return {_compared(cls, 'self')} == {_compared(cls, 'other')} "
        "if self.__class__ is other.__class__ else NotImplemented"
    ),
}


def _repr(self: Any) -> str:
    values = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(values)})"


def _refuse(self: object, name: str, value: object = None) -> NoReturn:
    raise FrozenInstanceError(f"cannot change the field {name!r}")


def _unpickle(self: object, state: tuple[None, dict[str, object]]) -> None:
    for name, value in state[1].items():
        object.__setattr__(self, name, value)
