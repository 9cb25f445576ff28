"""Whether totals can be made from a pile, each card used at most once."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

Counts = tuple[int, ...]  # cards left, indexed by value


def as_counts(cards: Mapping[int, int]) -> Counts:
    """Worthless cards are dropped: they add to no total."""
    return (0, *(max(cards.get(value, 0), 0) for value in range(1, max(cards, default=0) + 1)))


def worth(counts: Counts) -> int:
    return sum(value * count for value, count in enumerate(counts))


def highest_total(counts: Counts, cards: int) -> int:
    values = [value for value, count in enumerate(counts) for _ in range(count)]
    return sum(sorted(values, reverse=True)[: max(cards, 0)])


def fewest_cards(total: int, counts: Counts) -> int:
    """A lower bound: the cards needed if the highest could all be used."""
    cards = 0
    for value in range(len(counts) - 1, 0, -1):
        if total <= value * counts[value]:
            return cards + -(-total // value)
        cards += counts[value]
        total -= value * counts[value]
    return cards


@lru_cache(maxsize=1 << 14)
def subset_sums(counts: Counts) -> int:
    """A bitset of the totals that one hand can make."""
    sums = 1
    for value, count in enumerate(counts):
        for _ in range(count):
            sums |= sums << value
    return sums


def can_divide(totals: Sequence[int], counts: Counts, most_cards: int) -> bool:
    if sum(totals) > worth(counts):
        return False
    # Small totals have the fewest hands, so trying them first fails soonest.
    wanted = sorted(total for total in totals if total)
    failed: set[tuple[int, Counts]] = set()
    all_cards = sum(counts)

    def deal(player: int, left: Counts) -> bool:
        spare_cards = most_cards - (all_cards - sum(left))
        if player == len(wanted):
            return spare_cards >= 0
        if (player, left) in failed or _is_hopeless(wanted[player:], left, spare_cards):
            return False
        if any(deal(player + 1, rest) for rest in _after_each_hand(wanted[player], left)):
            return True
        failed.add((player, left))
        return False

    return deal(0, counts)


def _is_hopeless(totals: Sequence[int], counts: Counts, spare_cards: int) -> bool:
    sums = subset_sums(counts)
    if not all(sums >> total & 1 for total in (sum(totals), *totals)):
        return True
    together, apart = (
        fewest_cards(sum(totals), counts),
        sum(fewest_cards(total, counts) for total in totals),
    )
    return max(together, apart) > min(spare_cards, sum(counts))


def _after_each_hand(total: int, counts: Counts) -> Iterator[Counts]:
    """What is left after each hand worth `total`.

    A hand is skipped when some of its cards add up to one card that is still there. Taking
    that card is never worse: whoever else wanted it can have the smaller ones instead.
    """
    lower_sums = [1]
    for value in range(1, len(counts)):
        lower_sums.append(subset_sums(counts[: value + 1]))

    # `cards`, `groups` and `spare` are bitsets: of the hand's cards, of what two or more of them
    # add up to, and of the values that the hand has left in the pile.
    def choose(
        value: int, wanted: int, cards: int, groups: int, spare: int, higher: Counts
    ) -> Iterator[Counts]:
        if wanted == 0:
            yield counts[: value + 1] + higher
            return
        for taken in range(min(counts[value], wanted // value), -1, -1):
            rest, left = wanted - taken * value, counts[value] - taken
            if not lower_sums[value - 1] >> rest & 1:
                continue
            now_cards, now_groups = cards, groups
            for _ in range(taken):
                now_groups |= (now_cards | now_groups) << value
                now_cards |= 1 << value
            if not now_groups & spare:
                yield from choose(
                    value - 1,
                    rest,
                    now_cards,
                    now_groups,
                    spare | bool(left) << value,
                    (left, *higher),
                )

    return choose(len(counts) - 1, total, 0, 0, 0, ())
