"""What there is to say of an import as a whole."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from typing import Any

from companion.book.records.roster import Roster
from companion.book.records.session import SHOWN_ID_LENGTH, Session, Summary
from companion.core.game import Game
from companion.core.names import fold
from companion.core.phrases import counted, listing
from companion.core.problems import Problem, invalid, warning
from companion.core.remedies import run_command, use_name, use_option
from companion.exchange.matching import ChangedRow, Incoming
from companion.scoring import clock
from companion.scoring.sheets.draft import result_in_words

_MOST_GONE_NAMED = 3
_SAME_OR_OTHER = (
    use_option("If they are the same games", "update"),
    use_option("If they are other games", "as-new"),
)


def in_the_future(new: Sequence[Incoming]) -> list[Problem]:
    """One mistyped year would become the latest season."""
    today = clock.today()
    ahead = [each for each in new if each.session.date > today + timedelta(days=1)]
    more = f" So are {len(ahead) - 1} more." if ahead[1:] else ""
    fix = "If that is a slip, correct the file and import it again."
    return [
        warning("import.future", f"{each.session.date} is in the future.{more}", fix=fix)._replace(
            where=each.where
        )
        for each in ahead[:1]
    ]


def alike_but_for_punctuation(new_players: Sequence[str], roster: Roster) -> Iterator[Problem]:
    def letters(name: str) -> str:
        return "".join(filter(str.isalnum, fold(name))) or name

    first = {letters(name): name for name in roster.names}
    for name in new_players:
        if (known := first.setdefault(letters(name), name)) != name:
            message = f"{name} and {known} come in as two players."
            yield warning("player.lookalike", message, remedies=[use_name(name, known)])


def differences(differing: Sequence[ChangedRow]) -> list[Problem]:
    """Only the last says what to do, as it is the same for all."""
    problems = [
        warning("import.changed", _difference(stored, incoming.session))._replace(
            where=incoming.where
        )
        for stored, incoming in differing
    ]
    remedies = [use_option("To take the file's version", "update")]
    if not all(each.incoming.has_own_id for each in differing):
        remedies.append(use_option("If the file's is another game", "as-new"))
    return problems[:-1] + [last._replace(remedies=remedies) for last in problems[-1:]]


def under_another_game(differing: Sequence[ChangedRow]) -> list[Problem]:
    """A slip in the game's name would otherwise part one file's games between two names."""
    moved = [each.stored for each in differing if each.stored.game != each.incoming.session.game]
    if not moved:
        return []
    title = moved[0].title or moved[0].game
    message = f"The book has {counted(len(moved), 'row')} of this file as {title}."
    remedies = [
        use_option(f"If you meant {title}", "game", title),
        use_option("To move them", "update"),
    ]
    return [invalid("import.changed", message, remedies=remedies)]


def stay_forgotten(stand_ins: Mapping[str, str]) -> Iterator[Problem]:
    for stand_in in dict.fromkeys(stand_ins.values()):
        message = f"{stand_in} stays forgotten, though the file has their name."
        fix = "If they are back, record one game with them first."
        yield warning("import.forgotten", message, fix=fix)


def may_be_forgotten(stand_ins: Mapping[str, str]) -> Iterator[Problem]:
    for name, stand_in in stand_ins.items():
        message = f"The file has {name} in the seat of {stand_in}, in a game like one in the book."
        yield invalid("import.forgotten-seat", message, remedies=_SAME_OR_OTHER)


def read_another_way(import_id: str) -> Problem:
    message = "This table was imported before, read another way, so its games would count twice."
    remedies = [
        run_command("To read it this way instead, first run", "import", "--undo", import_id),
        use_option("To keep both readings", "as-new"),
    ]
    return invalid("import.read-before", message, remedies=remedies)


def _difference(stored: Summary, new: Session) -> str:
    before, after = (result_in_words(each.result.standings) for each in (stored, new))
    short_id = stored.id[:SHOWN_ID_LENGTH]
    if before != after:
        return f"The file has {after}, where session {short_id} has {before}."
    if stored.game != new.game:
        return f"The file is now of {new.game}, where session {short_id} is of {stored.game}."
    if stored.date != new.date and new.date != clock.today():
        return f"The file has {new.date}, where session {short_id} has {stored.date}."
    return f"The file has another version of session {short_id}, with the same scores."


def gone_from_the_file(gone: Sequence[Summary]) -> list[Problem]:
    if not gone:
        return []
    ids = [each.id[:SHOWN_ID_LENGTH] for each in gone[:_MOST_GONE_NAMED]]
    named = listing([*ids, "others"] if len(gone) > len(ids) else ids)
    message = f"The file no longer has {counted(len(gone), 'session')} that came from it: {named}."
    remedies = [run_command("To put one in the bin", "delete", ids[0])]
    return [warning("import.gone", message, fix="The book keeps them.", remedies=remedies)]


def lowest_does_not_apply(game: Game[Any], *, stops: bool) -> Problem:
    message = (
        f"Lowest-wins does not apply to {game.title}, which exists and is won by: {game.wins}."
    )
    change = run_command("To change the game first", "games change", game.key, "--lowest-wins")
    fix, remedies = "Leave the flag out.", [change] if game.is_plain else []
    return (invalid if stops else warning)(
        "import.lowest-wins", message, fix=fix, remedies=remedies
    )


def unsure_of_undated_rows(count: int) -> Problem:
    message = (
        f"The file has no dates, and the book has sessions just like {counted(count, 'row')} of it."
    )
    return invalid("import.undated", message, remedies=_SAME_OR_OTHER)
