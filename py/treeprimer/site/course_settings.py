"""Checks `extra.course` in mkdocs.yml, puts it into words, and fills it into lessons and menus."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any

import yaml
from yaml_env_tag import construct_env_tag

from treeprimer import course

CODE_OR_SETTING = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)"
    rf"|\{{\{{\s*course\.(?P<key>{'|'.join(course.NAMES)})(?:\.(?P<field>\w+))?\s*\}}\}}"
)
ASSESSMENTS = ("quiz", "next_quiz", "assignment", "capstone")
LAST_NUMBER = re.compile(r"\d+(?=\D*$)")
PREPOSITION = re.compile(r"(?i)(in|on|at|by|before|after|during) ")


def use_course(written: object) -> None:
    """Make `treeprimer.course` give these settings, or raise a ValueError that names the wrong one."""
    given = _section("extra.course", {} if written is None else written, course.NAMES)
    items = {key: _item(key, value) for key, value in given.items() if value is not None}

    def name(key: str, default: str) -> str:
        return items.setdefault(key, {}).setdefault("name", default)

    unit = name("unit", course.DEFAULTS["unit"]["name"])
    number = LAST_NUMBER.search(unit)
    quiz = name("quiz", f"Quiz {number[0]}" if number else "Quiz")
    name("previous_unit", _renumbered(unit, -1) or f"Before {unit}")
    name("next_unit", _renumbered(unit, +1) or f"After {unit}")
    name("next_quiz", _renumbered(quiz, +1) or f"{quiz} 2")
    name("assignment", course.DEFAULTS["assignment"]["name"])
    name("capstone", "Capstone")
    for item in items.values():
        if number := LAST_NUMBER.search(item["name"]):
            item["number"] = int(number[0])
    course.use(items)


def use_course_in(*files: Path) -> None:
    """Use the settings of the first of these mkdocs.yml files that has any."""
    for file in filter(Path.is_file, files):
        if (written := _section_in(file)) is not None:
            return use_course(written)


def _section_in(file: Path, depth: int = 0) -> object:
    """A file's `extra.course`, laid over that of any file that it inherits from."""
    try:
        config = yaml.load(file.read_bytes(), _Loader)
    except (OSError, yaml.YAMLError) as error:
        raise ValueError(f"{file} cannot be read: {error}") from None
    if not isinstance(config, dict):
        return None
    own = extra.get("course") if isinstance(extra := config.get("extra"), dict) else None
    if "INHERIT" not in config or depth > 9:
        return own
    return _merged(_section_in(file.parent / str(config["INHERIT"]), depth + 1), own)


def _merged(inherited: object, own: object) -> object:
    if isinstance(inherited, dict) and isinstance(own, dict):
        return inherited | {key: _merged(inherited.get(key), value) for key, value in own.items()}
    return inherited if own is None else own


def filled(text: str) -> str:
    """The text with each `{{ course.quiz }}` or `{{ course.quiz.due }}` outside backticks replaced."""

    def setting(match: re.Match[str]) -> str:
        try:
            return str(getattr(getattr(course, match["key"]), match["field"] or "name"))
        except AttributeError as error:
            raise ValueError(error) from None

    return CODE_OR_SETTING.sub(lambda match: setting(match) if match["key"] else match[0], text)


def filled_all(value: Any) -> Any:
    """`filled`, for all the text in some YAML."""
    if isinstance(value, dict):
        return {filled_all(key): filled_all(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [filled_all(inner) for inner in value]
    return filled(value) if isinstance(value, str) else value


def _section(place: str, written: object, allowed: tuple[str, ...]) -> Mapping[str, Any]:
    if not isinstance(written, Mapping):
        raise ValueError(f"In mkdocs.yml, {place} holds settings, such as `{allowed[0]}: …`.")
    for key in written.keys() - allowed:
        raise ValueError(f"In mkdocs.yml, {place} has no setting {key!r}. Use {', '.join(allowed)}.")
    return written


def _item(key: str, written: object) -> dict[str, Any]:
    """One setting, written as its name alone or as a section."""
    place = f"extra.course.{key}"
    allowed = ("name", "weight", "due") if key in ASSESSMENTS else ("name",)
    fields = _section(place, written if isinstance(written, Mapping) else {"name": written}, allowed)
    item: dict[str, Any] = {}
    if "name" in fields or key in ("code", "title"):
        name = fields.get("name")
        if type(name) not in (str, int) or not str(name).strip():
            raise ValueError(f"In mkdocs.yml, {place} needs a name, not {name!r}.")
        is_bare_number = type(name) is int and key != "code"
        item["name"] = f"{key.rpartition('_')[2].title()} {name}" if is_bare_number else _one_line(name)
    if "weight" in fields:
        weight = str(fields["weight"]).removesuffix("%").strip()
        if not re.fullmatch(r"\d+(\.\d+)?", weight) or float(weight) > 100:
            raise ValueError(f"In mkdocs.yml, {place}.weight is a percentage from 0 to 100, not {weight!r}.")
        item["weight"] = float(weight) if float(weight) % 1 else int(float(weight))
    if "due" in fields:
        item["due"] = due = _due(place, fields["due"])
        bare = re.sub(r"^(in|on|at) (the )?", "", due)
        item["deadline"] = bare[0].upper() + bare[1:]
    return item


def _due(place: str, when: object) -> str:
    """The words that follow "due": in week 8, on 14 March 2027, at the end of the course."""
    if isinstance(when, date):
        time = f" at {when:%H:%M}" if isinstance(when, datetime) else ""
        return f"on {when.day} {when:%B %Y}{time}"
    words = _one_line(when)
    if type(when) not in (int, str) or not words or re.fullmatch(r"-\d+", words):
        raise ValueError(f"In mkdocs.yml, {place}.due is a week's number, a date or words, not {when!r}.")
    if re.fullmatch(r"\d{4}-\d\d-\d\d( \d\d:\d\d)?", words):
        try:
            moment = datetime.fromisoformat(words)
        except ValueError as error:
            raise ValueError(f"In mkdocs.yml, {place}.due is no date: {error}.") from None
        return _due(place, moment if " " in words else moment.date())
    if words.isdigit():
        return f"in week {words}"
    lowered = words[0].lower() + words[1:]
    if PREPOSITION.match(words):
        return lowered
    if re.match(r"(the )?(end|start|beginning) ", lowered):
        return f"at the {lowered.removeprefix('the ')}"
    return f"in {lowered}" if re.match(r"(the .*)?week\b", lowered) else f"on {words}"


def _one_line(value: object) -> str:
    return " ".join(str(value).split())


def _renumbered(name: str, step: int) -> str:
    """The name with `step` added to its number, or nothing if it has no number."""
    changed, count = LAST_NUMBER.subn(
        lambda n: str(int(n[0]) + step).zfill(len(n[0]) * (n[0][0] == "0")), name
    )
    return changed if count else ""


class _Loader(yaml.SafeLoader):
    """Follows !ENV, and skips tags such as !!python/name. MkDocs's own loader would run what they name."""


_Loader.add_multi_constructor("", lambda loader, tag, node: None)
_Loader.add_constructor("!ENV", construct_env_tag)
