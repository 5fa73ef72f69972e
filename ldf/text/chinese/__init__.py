"""The table of Chinese messages, a file for each subject. The terms are docs/notation.md's."""

from . import decisions, exercises, figures, marking, player, playground, sheets, solvers, working

MESSAGES = {
    **sheets.MESSAGES,
    **solvers.MESSAGES,
    **working.MESSAGES,
    **decisions.MESSAGES,
    **figures.MESSAGES,
    **exercises.MESSAGES,
    **marking.MESSAGES,
    **player.MESSAGES,
    **playground.MESSAGES,
}
