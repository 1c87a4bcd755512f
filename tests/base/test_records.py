from __future__ import annotations

from functools import cached_property
from typing import ClassVar

import pytest

from mcpconf.base.records import Record, fresh, replace


class Note(Record):
    is_filed: ClassVar[bool] = False
    text: str
    tags: list[str] = fresh(list)
    spell: object = str.lower

    @cached_property
    def length(self):
        return len(self.text)


class Letter(Note):
    to: str = "all"


class Stamp(Record, frozen=True):
    price: int


def test_a_subclass_takes_its_fields_after_those_of_its_base():
    assert vars(Letter("hi", ["a"], None, "Ada")) == {"text": "hi", "tags": ["a"], "spell": None, "to": "Ada"}


def test_a_fresh_default_is_not_shared():
    Note("a").tags.append("x")
    assert Note("b").tags == []


def test_a_function_as_a_default_is_no_method():
    assert Note("a").spell("B") == "b"


@pytest.mark.parametrize(
    "make",
    [
        Note,
        lambda: Note(txet="a"),
        lambda: Note("a", colour="red"),
        lambda: Note("a", text="b"),
        lambda: Stamp(1, 2),
        lambda: replace(Stamp(1), prize=2),
    ],
)
def test_wrong_fields_are_refused(make):
    with pytest.raises(TypeError):
        make()


def test_a_replacement_keeps_the_other_fields_and_nothing_cached():
    note = Note("a", ["x"])
    assert note.length == 1
    longer = replace(note, text="abc")
    assert (note.text, longer.tags, longer.length) == ("a", ["x"], 3)


def test_a_frozen_record_refuses_a_change():
    with pytest.raises(AttributeError):
        Stamp(1).price = 2


def test_a_record_equals_only_itself_and_prints_no_value():
    assert Note("plum") != Note("plum")
    assert "plum" not in repr(Note("plum"))
