from .copies import another_paper as another_paper
from .opening import practice as practice
from .opening import sitting as sitting
from .scoring import score as score
