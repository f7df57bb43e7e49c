"""English words that say little alone, and the phrases that say more."""

from collections.abc import Sequence

from rootward.core.opinions import NOT_SPELLINGS

DETERMINERS = frozenset("the my our their your its his her this these".split())
FUNCTION_WORDS = DETERMINERS | set(
    """
    a an that those it i we you he she they me us them him there here is was are were be been
    being am 's ’s 're ’re 'm ’m 've ’ve 'll ’ll 'd ’d has have had do does did will would can
    could ca wo should may might must and or but so as at by for from in into of on to with
    about over than then when where which who what how all any some very really just also quite
    pretty always still even much more most such only not n't n’t nt no too if because out up
    off ever well get got seems seemed came comes
    """.split()
)
# These follow "the" as nouns do, but name no thing.
FILLERS = FUNCTION_WORDS - NOT_SPELLINGS - {"no", "too", "if"}


def says_something(words: Sequence[str]) -> bool:
    """Whether a phrase has two words that count, and starts and ends with a word."""
    if not (words[0][0].isalnum() and words[-1][-1].isalnum()):
        return False
    return sum(word[0].isalnum() and word.lower() not in FILLERS for word in words) > 1
