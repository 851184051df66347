"""Sample submissions, kept as small edits to the reference in a lab's `variants/` folder."""

from msgspec import Struct

from graders.config.lab import Lab, read_yaml
from graders.config.starters import reference
from graders.errors import UserError
from graders.submission import Submission


class Variant(Struct, forbid_unknown_fields=True):
    name: str
    replace: dict[str, str] = {}  # each old text stands exactly once in the reference
    add: dict[str, str] = {}  # appended to the file of that name; a later definition wins
    expect: dict[str, list[str]] = {}  # the checks that should lose points, each with its mistake ids
    weights: dict[str, str] = {}  # for a file of the reference's, the one in variants/ that takes its place

    def submission(self, lab: Lab) -> Submission:
        sources = {name: text for name, text in reference(lab).items() if name.endswith(".py")}
        for old, new in self.replace.items():
            if (count := sum(source.count(old) for source in sources.values())) != 1:
                raise UserError(f"The variant '{self.name}' replaces {old!r}, which is in the reference {count} times.")
            sources = {name: source.replace(old, new) for name, source in sources.items()}
        for name, text in self.add.items():
            sources[name] = f"{sources[name]}\n\n{text}" if name in sources else text
        return Submission(self.name, sources, {name: self._weights(lab, name) for name in lab.settings.weights})

    def _weights(self, lab: Lab, name: str) -> bytes:
        file = (
            lab.folder / "variants" / self.weights[name] if name in self.weights else lab.material("reference") / name
        )
        if not file.is_file():
            raise UserError(f"'{self.name}' needs the weights {file}, which are missing.")
        return file.read_bytes()


REFERENCE = Variant("reference")


def variants(lab: Lab, kind: str) -> list[Variant]:
    """Those in the files `KIND*.yaml`. The kinds are "wrong", "correct", "designs" and "luck"."""
    files = sorted((lab.folder / "variants").glob(f"{kind}*.yaml"))
    found = [variant for file in files for variant in read_yaml(file, list[Variant])]
    dropped = {check.id for check in lab.settings.listed if check.dropped}
    return [variant for variant in found if dropped.isdisjoint(variant.expect)]
