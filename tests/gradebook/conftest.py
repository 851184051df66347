import pytest
from staff import Course, grade_works


@pytest.fixture
def course(once, tmp_path):
    return Course(tmp_path, once("works", grade_works))
