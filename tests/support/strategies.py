from hypothesis import strategies as st

from companion.core.names import fold, tidy

_AWKWARD = [
    "end",
    "None",
    "caller",
    "7h",
    "king",
    "-5",
    "a b",
    "A+B",
    "x=1",
    "#1",
    "!",
    'say "hi"',
    "a,b",
    "a;b",
    "game:",
]

texts = st.sampled_from(_AWKWARD) | st.text(
    st.characters(exclude_categories=["C"]), min_size=1, max_size=12
)
names = texts.map(tidy).filter(fold)
