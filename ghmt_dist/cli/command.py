"""What every subcommand does with its options before it runs."""

from collections import defaultdict
from copy import copy
from typing import Any

from typer.core import TyperCommand, TyperOption

from ghmt_dist.errors import GhmtError


class Command(TyperCommand):
    """Refuses two values for what takes one. Typer would keep the last, and say nothing."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        rest = super().parse_args(ctx, list(args))
        # A twin whose options all repeat finds every value that was given.
        twin = copy(self)
        twin.params = list(map(copy, self.params))
        single = {}
        for option in twin.params:
            if isinstance(option, TyperOption) and not option.multiple and not option.is_flag:
                single[option.name] = option.opts[0]
                option.multiple = True
        given = twin.make_parser(ctx).parse_args(list(args))[0]
        values = defaultdict(list, {single[name]: given[name] for name in given if name in single})
        for assignment in given.get("assignments", ()):
            key, _, value = (part.strip() for part in assignment.partition("="))
            values["--parser" if key == "parser" else f"--set {key}"].append(value)
        for name, (first, *others) in values.items():
            for other in others:
                if other != first:
                    raise GhmtError(
                        f"{name} is given twice, as {first!r} and as {other!r};"
                        f" it takes one value, so {_WAYS_OUT.get(name, 'leave one out')}"
                    )
        return rest


_WAYS_OUT = {
    "--glossary": "put all the terms in one file",
    "--job": "put all the keys in one file",
}
