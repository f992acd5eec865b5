-- Priced as it was, the planner would compute the key of every row rather than use the indexes on it.
-- The SET clause keeps the function from being inlined, which would lose its cost.
ALTER FUNCTION name_key(text) COST 1000 SET search_path = pg_catalog;
