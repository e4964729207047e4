-- Rows that were just written have no statistics. The planner then expects one, and its loops are quadratic.
set local enable_nestloop = off
