"""Every classifier, by name. Kiosks use the first; the rest are there to be compared with it."""

from nlu.semantic.boosting import BOOSTING
from nlu.semantic.distances import DISTANCES
from nlu.semantic.fused import FUSED
from nlu.semantic.keywords import KEYWORDS
from nlu.semantic.nearest import PAPER

METHODS = {method.name: method for method in (FUSED, PAPER, *DISTANCES, KEYWORDS, BOOSTING)}
