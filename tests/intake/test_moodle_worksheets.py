"""A worksheet says the same in every language and layout."""

from datetime import datetime
from itertools import cycle

import pytest
from worksheets import LANGUAGES, LAYOUTS, worksheet

from graders.config.course_file.policy import Policy
from graders.errors import UserError
from graders.gradebook.enter_marks import worksheet_deadline
from graders.intake import moodle
from graders.intake.roster import people_in
from graders.intake.tables import read_table
from graders.text.values import moment


def table_of(tmp_path, text):
    (tmp_path / "w.csv").write_text(text, encoding="utf-8", newline="")
    return read_table(tmp_path / "w.csv")


@pytest.mark.parametrize("language", LANGUAGES)
def test_people_groups_drafts_and_times(tmp_path, language):
    for layout, separator in zip(LAYOUTS, cycle(",;\t")):
        table = table_of(tmp_path, worksheet(language, layout, separator))
        people = people_in(table)
        assert [person.moodle for person in people] == [["11"], ["12"], ["13"], ["14"]]
        assert people[1].name == ("Bo Birch" if "names" in layout else ""), layout
        assert people[1].email == ("bo@example.edu" if "names" in layout else ""), layout
        assert people[1].group == ("Team B" if "team" in layout else ""), layout
        assert [person.has_submitted for person in people] == [True, True, None, False]
        assert [bool(person.draft) for person in people] == [False, False, True, False]
        assert moment(table.cell(2, table.column(moodle.SUBMITTED))) == datetime(2026, 3, 20, 20, 59)
        usual = datetime(2026, 3, 13, 23, 59) if "dates" in layout else None
        assert [worksheet_deadline(table, row, Policy()) for row in (1, 2)] == [usual, datetime(2026, 3, 20, 23, 59)]


@pytest.mark.parametrize(
    "status",
    [
        "Submitted - 2 days 3 hours late - Graded - Extension granted until: Friday, 20 March 2026, 11:59 PM",
        "Submitted for grading - Extension granted until Friday, March 20, 2026, 11:59 PM - ",
        "Enviado - Plazo ampliado hasta: viernes, 20 de marzo de 2026, 23:59",
        "Teslim edildi - 20 Mart 2026, Cuma, 23:59 tarihine kadar uzatıldı",
        "Teslim edildi - Cuma, 20 Mart 2026, 11:59 ÖS tarihine kadar uzatıldı",
        "Inlämnad - Förlängd till: 2026-03-20 - 23:59",
    ],
)
def test_an_extension_is_found_among_the_other_parts_of_a_status(status):
    assert moodle.extension(status, "") == datetime(2026, 3, 20, 23, 59)


def test_lateness_is_no_extension_and_an_unclear_date_is_refused():
    assert moodle.extension("Submitted for grading - 1 day 23 hours late - Graded", "") is None
    with pytest.raises(UserError, match="seems to be an extension"):
        moodle.extension("Submitted - Until: 03/04/2026 23:59", "")


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_added_row_hides_no_extension(tmp_path, language):
    table = table_of(tmp_path, worksheet(language) + "Total,,,,5\r\n")
    assert worksheet_deadline(table, 2, Policy()) == datetime(2026, 3, 20, 23, 59)


def test_a_table_of_ones_own_is_no_worksheet(tmp_path):
    for text in (
        "identifier,github_username,github_id,name\ns1001,ann,5,Ann\n",
        "id,name,experiments,behaviour,comment,submitted\ns1,Ann,5,5,Fine,2026-03-13 20:00\n",
    ):
        assert not table_of(tmp_path, text).is_worksheet
