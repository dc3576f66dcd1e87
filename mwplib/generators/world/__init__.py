"""A compositional generator of arithmetic problems, for the solver to learn from. Its wordings are model-written.

A world is amounts, tied by sums and products (`amounts`). Episodes add to it (`episodes`). A story states some of the
amounts, and any other may be asked for, so one story has several questions and numbers that play no part (`problems`).
"""

from mwplib.generators.world.problems import generate, stories

__all__ = ["generate", "stories"]
