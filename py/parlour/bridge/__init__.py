"""The JSON calls that the page makes. Not part of the public library.

`"board.view"` names `CALLS["view"]` in `parlour.bridge.board`; see `parlour.bridge.dispatch`.
"""
