name: pandas, Polars and PySpark (frames)
covers: [models]
rows:
  - model:
      methods: [select, groupBy, groupby, group_by, orderBy, sort, rollup, cube, dropDuplicates, partitionBy, explode]
      takes: [attribute]
      keys: options
  - model:
      methods: [sort_values, set_index, drop_duplicates, unique, drop_nulls, get_column, withColumnRenamed,
        value_counts, pivot, sum, avg, mean, min, max]
      takes: [attribute, skip]
      keys: options
  - model: {methods: [nlargest, nsmallest], takes: [skip, attribute], keys: options}
  - model: {methods: [pivot_table, melt, dropna, plot, hist, boxplot, withColumn, with_columns, assign], keys: options}
  - model: {methods: [agg, astype], takes: [attribute, skip]}
  - model: {methods: [rename], takes: [attribute], keys: options}
  - model: {methods: [query, filter, where], takes: [condition, skip]}
  - model: {methods: [selectExpr], takes: [selection]}
  - model: {methods: [itertuples, collect, to_dicts, iter_rows, toLocalIterator], gives: records}
  - model: {methods: [by, subset, columns, index, values, id_vars, value_vars, x, "y", column], on: [option], takes: [attribute]}
  - model:
      methods: [col, column, sum, avg, mean, min, max, count, countDistinct, asc, desc, to_date, year, month]
      on: [inner]
      takes: [attribute, skip]
  - model: {methods: [expr], on: [inner], takes: [selection]}
