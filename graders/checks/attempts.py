"""For labs that do not call these as methods yet."""

from graders.engine.student import Student

without_effect = Student.without_effect
require_attempt = Student.require_attempt
is_attempted = Student.is_attempted
