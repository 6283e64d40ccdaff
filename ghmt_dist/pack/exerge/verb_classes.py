"""Read the verb classes that give verbs their roles: VerbNet's, Dorr's LCS entries, and ours."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from ghmt_dist.errors import GhmtError
from ghmt_dist.generation.grids import Grid, read_grid
from ghmt_dist.pack.corpora import verbnet
from ghmt_dist.settings import read_toml
from ghmt_dist.shipped import read_rows, read_text


@dataclass(frozen=True)
class VerbClass:
    name: str
    #: The LCS primitive, then MANNER or FORCE if it is a way of going or of causing.
    primitives: tuple[str, ...]
    grids: list[Grid]


def read_grids(path: Path) -> dict[str, VerbClass]:
    classes = {}
    for number, (verb, *notations) in read_rows(path):
        try:
            grids = [read_grid(notation) for notation in notations]
        except ValueError as error:
            raise GhmtError(f"{path}:{number}: {error}") from error
        classes[verb.replace("_", " ")] = VerbClass(path.name, (), grids)
    return classes


def read_lcs(path: Path) -> dict[str, list[VerbClass]]:
    """The verbs among entries such as those of the thesis's Fig. 2.2."""
    classes: dict[str, list[VerbClass]] = {}
    for entry in re.split(r"\(\s*(?:DEFINE-WORD\s*)?(?=:DEF_WORD)", read_text(path))[1:]:
        fields = dict(re.findall(r':(DEF_WORD|CLASS|THETA_ROLES)[\s(\d]+"([^"]*)"', entry))
        primitive = re.search(r":LCS\s*\(\s*(?:event\s+|state\s+)?([a-z]+)", entry)
        if "THETA_ROLES" not in fields or "DEF_WORD" not in fields or primitive is None:
            continue  # a preposition
        # Empty brackets allow any preposition, and so say nothing that linking could use.
        notation = re.sub(r"[_,][a-z-]+\(\)", "", fields["THETA_ROLES"])
        notation = re.sub(
            r"perc|poss\b|mod-(?:poss|pred|perc)", "th", notation.replace("mod-poss", "th")
        )
        try:
            grid = read_grid(notation.replace(" ", "_"))
        except ValueError as error:
            raise GhmtError(f"{path}: in the entry for {fields['DEF_WORD']}, {error}") from error
        kind = primitive[1].upper()
        primitives = (kind, "MANNER") if kind == "GO" and "+ingly" in entry else (kind,)
        found = VerbClass("LCS-" + fields.get("CLASS", "").replace(" ", ""), primitives, [grid])
        classes.setdefault(fields["DEF_WORD"].replace("_", " "), []).append(found)
    if not classes:
        raise GhmtError(f"{path} has no LCS verb entry, with :DEF_WORD, :THETA_ROLES and :LCS")
    return classes


class VerbNet:
    def __init__(self, nltk_data: Path, mapping: Path) -> None:
        self._nltk_data = nltk_data
        self._mapping = read_toml(mapping)
        self._roles = {
            name: role for role, names in self._mapping["roles"].items() for name in names
        }

    def classes(self) -> dict[str, list[VerbClass]]:
        """Each verb's classes, by how often WordNet's tagged text has the senses that they list."""
        counts = Counter[str]()
        for _, (sense, _, count) in read_rows(self._nltk_data / "corpora/wordnet/cntlist.rev"):
            counts[sense.rstrip(":")] = int(count)
        ranked: dict[str, list[tuple[int, VerbClass]]] = {}
        corpus = verbnet(self._nltk_data)
        for file in corpus.fileids():
            for member, found in self._members(corpus.vnclass(file), Path(file).stem, []):
                uses = sum(counts[sense.strip("?")] + 1 for sense in member.get("wn", "").split())
                verb = member.attrib["name"].replace("_", " ")
                ranked.setdefault(verb, []).append((uses, found))
        return {
            verb: [found for _, found in sorted(pairs, key=lambda pair: -pair[0])]
            for verb, pairs in ranked.items()
        }

    def _members(
        self, element: Element, name: str, inherited: list[Element]
    ) -> Iterator[tuple[Element, VerbClass]]:
        frames = inherited + element.findall("FRAMES/FRAME")
        notations = dict.fromkeys(self._notation(frame, name) for frame in frames)
        grids = [read_grid(notation) for notation in notations if notation]
        found = VerbClass(name, self._primitives(frames, name), grids)
        for member in element.findall("MEMBERS/MEMBER"):
            yield member, found
        for subclass in element.findall("SUBCLASSES/VNSUBCLASS"):
            yield from self._members(subclass, name, frames)

    def _primitives(self, frames: list[Element], name: str) -> tuple[str, ...]:
        if name in self._mapping["manner_classes"]:
            return ("GO", "MANNER")
        if name in self._mapping["force_classes"]:
            return ("CAUSE", "FORCE")
        predicates = {p.get("value") for frame in frames[:1] for p in frame.iter("PRED")}
        for primitive, signs in self._mapping["primitives"].items():
            if predicates.intersection(signs):
                return (primitive,)
        return ("ACT",)

    def _notation(self, frame: Element, name: str) -> str:
        """The frame as a theta grid, or nothing if it does not start with a subject and verb."""
        parts = frame.findall("SYNTAX/*")
        if [part.tag for part in parts[:2]] != ["NP", "VERB"]:
            return ""
        subject = self._roles.get(parts[0].attrib["value"], "th")
        if subject == "exp" and name not in self._mapping["attitude_classes"]:
            subject = "perc"  # one who sees is not a dative anywhere
        core, optional = f"_{subject}", ""
        marker: str | None = None
        for part in parts[2:]:
            if part.tag == "PREP":
                marker = "/".join(re.findall(r"[a-z_]+", part.get("value", "")))
            elif part.tag == "ADJ":
                core += "_pred"
            elif part.tag == "NP":
                role = self._roles.get(part.attrib["value"], "th")
                syntax = " ".join(r.attrib["type"] for r in part.iter("SYNRESTR"))
                if marker is not None:
                    optional += f",{role}({marker})" if marker else ""
                elif re.search("comp|quot|extract", syntax):
                    core += "_prop(that)"
                else:
                    core += "_prop" if re.search("inf|ing", syntax) else f"_{role}"
                marker = None
        return core + optional
