"""Submit predictions to a Holdout leaderboard, and read its boards."""

from ._client import Client
from ._errors import HoldoutError, HoldoutWarning, PredictionError, SubmissionError
from ._results import Board, Comparison, Quota, Submission

__all__ = [
    "Board",
    "Client",
    "Comparison",
    "HoldoutError",
    "HoldoutWarning",
    "PredictionError",
    "Quota",
    "Submission",
    "SubmissionError",
]
