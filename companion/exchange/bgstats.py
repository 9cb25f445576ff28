"""BG Stats exports. No format is published, so little is required of one."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from companion.core import limits
from companion.core.names import clean_name, fold, printable, tidy
from companion.core.numbers import Number, read_number
from companion.core.phrases import counted, shortened
from companion.core.problems import Invalid, Refusal, warning
from companion.exchange.dates import read_date, settle_order
from companion.exchange.draft import Draft, Finish, Reading

Thing = Mapping[str, Any]

_LOWEST_WINS_BY_SETTING = {"1": False, "2": True}


def _things(owner: Thing, name: str) -> list[Thing]:
    value = owner.get(name)
    return [thing for thing in value if isinstance(thing, dict)] if isinstance(value, list) else []


def _text(thing: Thing, name: str) -> str:
    """Ids and scores are numbers in some exports and strings in others."""
    value = thing.get(name)
    return "" if value is None else printable(tidy(str(value)))


def _is_set(thing: Thing, name: str) -> bool:
    return _text(thing, name).casefold() in ("true", "1")


def _unused(name: str, taken: set[str]) -> str:
    number, unique = 1, name
    while fold(unique) in taken:
        number += 1
        unique = f"{name} ({number})"
    taken.add(fold(unique))
    return unique


def _distinct_names(things: Iterable[Thing], kind: str) -> dict[str, str]:
    """Names by id. The oldest keeps a shared name, so that a later export names everyone the same way."""
    by_age = sorted(things, key=lambda thing: _text(thing, "id").zfill(12))
    taken: set[str] = set()
    names: dict[str, str] = {}
    same_game: dict[tuple[str, str], str] = {}
    for thing in by_age:
        name = _text(thing, "name") or f"{kind} {_text(thing, 'id')}"
        catalogue_id = _text(thing, "bggId").lstrip("0") or f"own {_text(thing, 'id')}"
        if (fold(name), catalogue_id) not in same_game:
            same_game[fold(name), catalogue_id] = _unused(name, taken)
        names[_text(thing, "id")] = same_game[fold(name), catalogue_id]
    return names


class _Export:
    def __init__(self, export: Thing) -> None:
        players = _things(export, "players")
        self.anonymous = {
            _text(player, "id") for player in players if _is_set(player, "isAnonymous")
        }
        named = [player for player in players if _text(player, "id") not in self.anonymous]
        self.players = _distinct_names(named, "Player")
        self.namesakes = sum(
            self.players[_text(player, "id")] != _text(player, "name") for player in named
        )
        self._names = {fold(name) for name in self.players.values()}
        self.games = {_text(game, "id"): game for game in _things(export, "games")}
        self.titles = _distinct_names(self.games.values(), "Game")

    def fill(self, draft: Draft, play: Thing, date_order: str) -> None:
        game_id = _text(play, "gameRefId")
        if game_id not in self.games:
            raise _unlisted("game", game_id)
        game = self.games[game_id]
        draft.game = self.titles[game_id]
        draft.date = read_date(_text(play, "playDate"), date_order)
        draft.lowest_wins = "highestWins" in game and not _is_set(game, "highestWins")
        draft.play_lowest_wins = _LOWEST_WINS_BY_SETTING.get(_text(play, "scoringSetting"))
        seats = _things(play, "playerScores")
        limits.PLAYERS.enforce(len(seats))
        sides: dict[object, list[Thing]] = defaultdict(list)
        # A table that beats the game, or loses to it, has not drawn with itself.
        outcomes = {(_is_set(seat, "winner"), _text(seat, "score")) for seat in seats}
        is_one_team = _is_set(game, "cooperative") and len(outcomes) == 1
        for number, seat in enumerate(seats):
            team = _text(seat, "team") if _is_set(play, "usesTeams") else ""
            sides["all" if is_one_team else team or number].append(seat)
        draft.finishes = [self._finish(draft, side) for side in sides.values()]

    def _finish(self, draft: Draft, seats: list[Thing]) -> Finish:
        """Team-mates each carry the team's score, so it is taken once."""
        scores = [score for seat in seats if (score := _score(draft, seat)) is not None]
        ranks = [
            int(rank) for seat in seats if (rank := _text(seat, "rank").lstrip("0")[:3]).isdecimal()
        ]
        return Finish(
            tuple(self._name(draft, _text(seat, "playerRefId")) for seat in seats),
            score=scores[0] if scores else None,
            place=min(ranks, default=None),
            winner=any(_is_set(seat, "winner") for seat in seats),
        )

    def _name(self, draft: Draft, player_id: str) -> str:
        if player_id in self.anonymous:
            guest = _unused("Guest", self._names | set(map(fold, draft.guests)))
            draft.guests += (guest,)
            return guest
        if player_id not in self.players:
            raise _unlisted("player", player_id)
        return clean_name(self.players[player_id])


def _unlisted(kind: str, reference: str) -> Invalid:
    message = f'This play names {kind} "{shortened(reference)}", which the file does not list.'
    return Invalid("bgstats.reference", message, fix="Export again from BG Stats.")


def _score(draft: Draft, seat: Thing) -> Number | None:
    text = _text(seat, "score").replace(" ", "").rstrip("+-")
    try:
        return read_number(text) if text else None
    except Invalid as refusal:
        message = f"{refusal.problems[0].message} The play is kept without that score."
        draft.add_problems((warning("bgstats.score", message, fix="Its winner is not affected."),))
        return None


def read_bgstats(text: str, name: str, dates: str | None) -> Reading:
    try:
        content = json.loads(text)
        plays = [play if isinstance(play, dict) else {} for play in content["plays"] + []]
    except (ValueError, LookupError, TypeError, RecursionError) as failure:
        why = str(failure) if isinstance(failure, ValueError) else "it has no list of plays"
        fix = "Export again from BG Stats, as JSON."
        raise Invalid("bgstats.form", f"{name} is not a BG Stats export: {why}.", fix=fix) from None
    export = _Export(content)
    order = settle_order(((name, _text(play, "playDate")) for play in plays), dates)
    drafts = []
    for number, play in sorted(
        enumerate(plays, start=1), key=lambda each: _text(each[1], "playDate")
    ):
        if play.get("playerScores") == []:
            continue
        draft = Draft(
            f"{name} play {number}", "", by_title_only=True, id=_text(play, "uuid").lower() or None
        )
        draft.friendly, draft.note = (
            _is_set(play, "ignored"),
            _text(play, "comments")[: limits.NOTE.most],
        )
        try:
            export.fill(draft, play, order)
        except Refusal as refusal:
            draft.add_problems(refusal.problems)
        drafts.append(draft)
    remarks = {
        f"Left out: {counted(len(plays) - len(drafts), 'play')} with no players.": len(plays)
        - len(drafts),
        "Plays that BG Stats ignores come in as friendlies.": any(
            draft.friendly for draft in drafts
        ),
        "People who share a name are told apart by a number, as in Ann (2).": export.namesakes,
    }
    return Reading(
        drafts, ["a BG Stats export.", *(remark for remark, applies in remarks.items() if applies)]
    )
