"""Reading the dictionaries that are XML."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from ghmt_dist.errors import GhmtError


def xml_elements(path: Path, *names: str) -> Iterator[etree._Element]:
    """The elements of some names, in any namespace. No DTD or entity is fetched."""
    tags = [f"{{*}}{name}" for name in names]
    try:
        for _, element in etree.iterparse(
            path, tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True
        ):
            yield element
            element.clear()
    except etree.XMLSyntaxError as error:
        raise GhmtError(
            f"{path}:{error.lineno}: this is not well-formed XML: {error.msg}"
        ) from error
