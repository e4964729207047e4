update staged set minutes = %(minutes)s + %(overtime)s * g.overtimes
from facts.games as g
where g.game_id = staged.game_id and staged.minutes is null
