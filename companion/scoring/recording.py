"""`record`: a finished session from one line."""

import re
from collections.abc import Sequence
from typing import Any

from companion.book import Book
from companion.core.common_verbs import RESULT, TIEBREAK, WINNER, for_everyone, verbs_of
from companion.core.game import Game
from companion.core.kinds import NONE, SIDE
from companion.core.names import fold
from companion.core.phrases import listing
from companion.core.problems import Invalid, Refusal, error
from companion.core.remedies import Remedy, set_rule, use_option
from companion.core.replay import Replay, replay
from companion.core.seating import read_settings, table_problems
from companion.core.table import Table, read_sides
from companion.core.words import AND, are_parted_by_commas, rejoined, split_on
from companion.scoring.replaying import with_replay
from companion.scoring.requests import Outcome
from companion.scoring.scorecard import Scorecard
from companion.scoring.starting import SessionDetails, blank_session, save_new, set_table


def record(
    book: Book,
    game: Game[Any],
    words: Sequence[str],
    details: SessionDetails,
    *,
    winners: Sequence[str] = (),
    fields: Sequence[str] = (),
    early: bool = False,
    force: bool = False,
) -> Outcome:
    """`words` are sides with their scores, such as `Ann+Cy=67`."""
    if not winners and _are_names_and_numbers(words):
        words = [f"{name}={score}" for name, score in zip(words[::2], words[1::2], strict=True)]
    parts, fields = _sides_and_fields(game, words, fields)
    sides = read_sides([side for side, *_ in parts])
    table = set_table(book, game, sides, details)
    scores = [
        f"{table.typed(table.find_player(side[0]))}={'='.join(score)}"
        for side, (_, *score) in zip(sides, parts, strict=True)
        if score
    ]
    nobody_won = [fold(winner) for winner in winners] == [NONE] and not table.is_seated(NONE)
    nobody_won = nobody_won and game.definition is not None
    named = [] if nobody_won else [SIDE.write(SIDE.read(each, table), table) for each in winners]
    is_ranked_otherwise = game.definition and not game.totals_decide and scores and named
    is_misseated = (
        force and game.playable and any(each.stops for each in table_problems(game, table))
    )
    if nobody_won or (game.is_own and len(set(named)) == len(table.sides) > 1):
        entry = [RESULT.name, *scores, *for_everyone(table, is_won=not nobody_won)]
    elif is_ranked_otherwise or is_misseated:
        entry = [RESULT.name, *scores, *([f"winners={','.join(named)}"] if named else [])]
    elif scores and game.winnable and game.playable and not (_has_scores(game) or force):
        ways = _ways_to_say_who_won(game, table)
        message = f"{game.title} has no scores."
        raise Refusal(error("score.none", message, fix="Leave them out.", remedies=ways))
    elif scores:
        entry = ["score", *scores, *_score_fields(game, fields, early)]
    else:
        entry = _entry_without_scores(game, table, named, fields)
    played = replay(game, table, [entry], force=force).accepted()
    if not played.position.over:
        raise Invalid(
            "record.unfinished",
            "Under these house rules, one score does not finish the session.",
            fix="Log it entry by entry, or change the rule.",
            remedies=[
                use_option("Or leave out the scores, and give only", "winner", table.seats[0])
            ],
        )
    if named and scores and entry[0] != RESULT.name:
        played = _with_winners(played, entry, scores, named, force=force)
    return _save(book, played, details)


def _save(book: Book, played: Replay, details: SessionDetails) -> Outcome:
    at = played.position
    session = with_replay(blank_session(at.game, at.table, details), played)
    return save_new(book, Scorecard(session._replace(recorded=True), played))


def _are_names_and_numbers(words: Sequence[str]) -> bool:
    """`Ann 67 Bob 53`, as in an entry."""
    is_paired = len(words) % 2 == 0 and all(word.isdecimal() for word in words[1::2])
    return is_paired and not any("=" in word for word in words)


def _one_word_each(words: Sequence[str]) -> list[str]:
    """Where commas part the sides, a name may have spaces, as in `Mary Ann=5, Bob=3`."""
    if not are_parted_by_commas(words):
        return [word for word in rejoined(words) if word != AND]
    items = re.split(rf",? {AND} |, (?=\D)", " ".join(words))
    if all(re.fullmatch(r"[^=]+ [0-9]+", item) for item in items):  # as in: Ann 67, Bob 53
        return ["=".join(item.rsplit(" ", 1)) for item in items]
    parted: list[str] = []
    for name, equals, score in (item.partition("=") for item in items):
        parted += [name.strip() + equals, *score.split()]
    return rejoined(parted)


def _sides_and_fields(
    game: Game[Any], words: Sequence[str], fields: Sequence[str]
) -> tuple[list[list[str]], list[str]]:
    """`left=3` among the sides is the field that a refusal has just suggested, not a new player."""
    field_names = {
        field.name for verb in game.verbs if verb.name == "score" for field in verb.fields
    }
    sides, found = [], list(fields)
    for word in _one_word_each(words):
        name, *value = split_on(word, "=")
        if value and fold(name) in field_names:
            found.append(word)
        elif value and name in (rule.name for rule in game.house_rules):
            raise Invalid(
                "record.rule",
                f"{name} is a house rule.",
                remedies=[set_rule("Write it as", name, "=".join(value))],
            )
        elif not name and len(value) == 1:  # a name that begins with =
            sides.append([word])
        else:
            sides.append(["=".join([name, *value[:-1]]), *value[-1:]])
    return sides, found


def _score_fields(game: Game[Any], fields: Sequence[str], early: bool) -> list[str]:
    known = [field.name for field in verbs_of(game)["score"].fields]
    settings = read_settings(fields)
    # A game without that field takes the totals of an early stop as they are.
    if early and "early" in known:
        settings["early"] = "yes"
    for name in settings:
        if fold(name) not in known:
            fix = f"It has {listing(known)}." if known else "Leave it out."
            raise Invalid(
                "record.field", f'A score in {game.title} has no field "{name}".', fix=fix
            )
    return [f"{name}={value}" for name, value in settings.items()]


def _has_scores(game: Game[Any]) -> bool:
    return any(verb.name == "score" for verb in game.verbs)


def _ways_to_say_who_won(game: Game[Any], table: Table) -> list[Remedy]:
    if game.definition and len(table.sides) == 1:
        return [
            use_option("If you won, add", "winner", table.seats[0]),
            use_option("If you lost, add", "winner", NONE),
        ]
    return [use_option("To say only who won, add", "winner", table.seats[0])]


def _entry_without_scores(
    game: Game[Any], table: Table, winners: Sequence[str], fields: Sequence[str]
) -> list[str]:
    replay(game, table, []).accepted()
    if not (winners or fields or game.winnable):
        return ["end"]
    if fields or not winners:
        name = table.typed(table.seats[0])
        raise Invalid(
            "record.no-result",
            "There is no score here"
            + (" for those fields to add to." if fields else ", and no winner."),
            fix=f"Give scores, as in {name}=12." if _has_scores(game) else "",
            remedies=_ways_to_say_who_won(game, table),
        )
    return [WINNER.name, *winners]


def _with_winners(
    played: Replay, entry: list[str], scores: Sequence[str], winners: Sequence[str], *, force: bool
) -> Replay:
    """Winners beside the scores agree with them, or settle a tie. In a group's own game they outrank them."""
    at = played.position
    named = {SIDE.read(winner, at.table).side for winner in winners}
    first = {side for side, standing in enumerate(played.result.standings) if standing.place == 1}
    is_solo = at.game.is_own and len(at.sides) == 1  # whose score alone says nothing of a win
    if named == first and not is_solo:
        return played
    if len(named) == 1 and named < first:
        entries = [entry, [TIEBREAK.name, winners[0]]]
    elif at.game.is_own:
        entries = [[RESULT.name, *scores, f"winners={','.join(winners)}"]]
    else:
        raise Invalid(
            "record.winner",
            f"The scores put {listing(map(at.name, sorted(first)))} first, "
            f"not {listing(map(at.name, sorted(named)))} ({at.game.title}: {at.game.wins}).",
            fix="Check the scores, or leave out either them or the winner.",
        )
    return replay(at.game, at.table, entries, force=force).accepted()
