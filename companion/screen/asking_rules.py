"""The dialogs about a table's rules. A question gives a line for the table to obey."""

from collections.abc import Mapping
from typing import Any

from companion.book import Book
from companion.core.game import Game
from companion.core.table import Table
from companion.rules.answers import decision_note
from companion.rules.house import set_house
from companion.rules.lookup import page_of
from companion.rules.teaching.lesson import lesson_for
from companion.scoring.scorecard import Scorecard
from companion.screen.conversation import Conversation, ask
from companion.screen.dialog import TypedAnswer
from companion.screen.teaching.lesson import LessonDialog
from companion.terminal.output import Line


def question(card: Scorecard) -> Conversation[str]:
    about = [Line("Ask in your own words.", "quiet")]
    return ask(TypedAnswer(f"What about {card.game.title}?", about, "rules {}".format))


def decision(book: Book, card: Scorecard, question: str) -> Conversation[str]:
    """Keeps what the table has decided where the rules do not say, and asks the question again."""

    def keep(decided: str) -> str:
        set_house(book, card.game, {}, [decision_note(question, decided)], None)
        return f"rules {question}"

    kept = f"It is kept as a house note for {card.game.title}, and answers this next time."
    about = [Line(question, "strong"), Line(kept, "quiet")]
    return ask(TypedAnswer("What has the table decided?", about, keep))


def lesson(
    book: Book, game: Game[Any], rules: Mapping[str, str], players: Table | int
) -> Conversation[bool]:
    """Gives True if it was followed to its end."""
    return ask(LessonDialog(lesson_for(page_of(book, game, rules or None), players)))
