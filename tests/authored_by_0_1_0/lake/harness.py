"""What runs beside a student's code in the sandbox. Import nothing secret here."""

from graders.inside.stepped import *  # noqa: F403
