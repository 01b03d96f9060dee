"""The flags that subcommands share: the rules, and the count."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from blackjack.lab.arguments import read_rules
from blackjack.lab.counting.options import COUNT_HELP
from blackjack.rules import PRESETS, RULES, Rule, Rules, RuleValue

Count = Annotated[str | None, typer.Option(metavar="NAME|TAGS", help=COUNT_HELP)]


@dataclass(frozen=True)
class Flags:
    """Holds the preset that `--rules` named, and the rules that other flags changed."""

    preset: str | None
    changes: Mapping[str, RuleValue]

    @property
    def rules(self) -> Rules:
        return read_rules(self.preset or "classic").change(**self.changes)

    @property
    def gives_the_decks(self) -> bool:
        return "decks" in self.changes or self.preset is not None


def with_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Replaces the command's first parameter with the rule flags, and passes it their values."""

    def run(**given: Any) -> None:
        values = {rule.name: given.pop(rule.name) for rule in RULES}
        changes = {name: value for name, value in values.items() if value is not None}
        command(Flags(given.pop("preset"), changes), **given)

    preset = _option(
        "preset", str, "--rules", f"The preset to start from: {', '.join(PRESETS)}", "NAME"
    )
    own = list(inspect.signature(command).parameters.values())[1:]
    parameters = [*own, preset, *map(_flag, RULES)]
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return run


def _flag(rule: Rule) -> inspect.Parameter:
    if rule.kind is bool:
        return _option(rule.name, bool, f"--{rule.label}/--no-{rule.label}", rule.summary, None)
    summary = f"{rule.summary}: {', '.join(str(value or 'off') for value in rule.values)}"
    if 0 in rule.values:
        return _option(rule.name, int, f"--{rule.label}", summary, "N", _number_or_off)
    return _option(
        rule.name, rule.kind, f"--{rule.label}", summary, "N" if rule.kind is int else "TEXT"
    )


def _number_or_off(typed: str) -> int:
    if not (typed.isdecimal() or typed.lower() == "off"):
        raise typer.BadParameter(f"{typed!r} is neither a number nor off.")
    return int(typed) if typed.isdecimal() else 0


def _option(
    name: str,
    kind: type,
    flag: str,
    summary: str,
    shape: str | None,
    parser: Callable[[str], int] | None = None,
) -> inspect.Parameter:
    option = typer.Option(
        flag, help=f"{summary}.", metavar=shape, parser=parser, rich_help_panel="Rules"
    )
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )
