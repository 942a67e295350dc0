from .checking.exercise import Verdict as Verdict
from .notebook.calls import CheckFailed as CheckFailed
from .notebook.calls import check as check
from .notebook.calls import evaluate as evaluate
from .notebook.calls import hint as hint
from .notebook.calls import solution as solution
from .notebook.calls import working as working
from .notebook.rules import course_rules as course_rules
