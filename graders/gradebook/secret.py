"""The seed that a class is graded with."""

from graders.engine import seeds
from graders.errors import UserError
from graders.gradebook.ledger import Folder


def class_secret(folder: Folder, typed: int | None, *, may_draw_anew: bool) -> str:
    """A lost seed is never replaced silently, since a new one moves scores."""
    file = folder.path / seeds.FILE
    if typed is None and not may_draw_anew and not file.exists() and _was_graded_with_a_secret(folder):
        raise UserError(
            f"{file} is missing, and this class was graded with it. Copies often leave out hidden files: "
            "restore it from the original folder or a backup. "
            "Or add --new-seed, which grades everyone again and can move scores."
        )
    return seeds.course_secret(folder.path, typed)


def _was_graded_with_a_secret(folder: Folder) -> bool:
    hand_ins = folder.ledger().hand_ins if folder.has_ledger else []
    results = (folder.graded_if_whole(hand_in.result) for hand_in in hand_ins)
    return any(graded and graded.typed_seed is None for graded in results)
