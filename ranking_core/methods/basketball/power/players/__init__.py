"""The players: their `form` and `worth`, the `rosters`, `availability` and `returns`, and then `lineups`.

Unless it says otherwise, an array here is days by players: `Timeline.days` by `Form.ids`.
"""
