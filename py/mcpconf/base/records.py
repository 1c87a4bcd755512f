"""Classes that are declared as dataclasses are, for what a `NamedTuple` cannot be: one of a kind, changing, or a base.

`dataclasses` compiles methods for each class and loads `inspect`, which together took a fifth of the command's time.
Only the library's public results are dataclasses.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast, dataclass_transform

T = TypeVar("T")


class _Fresh:
    def __init__(self, make: Callable[[], object]) -> None:
        self.make = make


def fresh(make: Callable[[], T]) -> T:
    """A default that is made anew for each record."""
    return cast("T", _Fresh(make))


def _refuse_change(record: Record, name: str, _value: object) -> None:
    raise AttributeError(f"{type(record).__name__}.{name} cannot be changed")


@dataclass_transform(eq_default=False)
class Record:
    """A class whose fields are its annotations. It equals only itself, and its `repr` shows no value."""

    _names: ClassVar[tuple[str, ...]] = ()
    _defaults: ClassVar[dict[str, Any]] = {}
    _fresh: ClassVar[tuple[tuple[str, _Fresh], ...]] = ()

    def __init_subclass__(cls, *, frozen: bool = False) -> None:
        own = (name for name, kind in cls.__annotations__.items() if "ClassVar" not in str(kind))
        cls._names = tuple(dict.fromkeys((*cls._names, *own)))
        cls._defaults = {name: getattr(cls, name) for name in cls._names if hasattr(cls, name)}
        cls._fresh = tuple((name, value) for name, value in cls._defaults.items() if isinstance(value, _Fresh))
        if frozen:
            cls.__setattr__ = _refuse_change  # type: ignore[assignment]

    def __init__(self, *values: Any, **named: Any) -> None:
        names, state = self._names, self._defaults | named
        state.update(zip(names, values, strict=False))
        if not len(values) <= len(names) == len(state) or (named and named.keys() - names[len(values) :]):
            raise TypeError(f"{type(self).__name__} takes {', '.join(names)}")
        for name, default in self._fresh:
            if state[name] is default:
                state[name] = default.make()
        object.__setattr__(self, "__dict__", state)
        self.__post_init__()

    def __post_init__(self) -> None:
        pass


if TYPE_CHECKING:
    # Under this name, mypy checks the changes against the fields.
    from dataclasses import replace as replace
else:

    def replace(record: Record, /, **changes: Any) -> Record:
        return type(record)(*[changes.pop(name, vars(record)[name]) for name in record._names], **changes)
