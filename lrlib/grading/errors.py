"""The error that the homework commands report."""


class GradingError(ValueError):
    """Something that the instructor can put right. The message says how."""
