create temp table shipped (like results.parameters) on commit drop
