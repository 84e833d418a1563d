name: prometheus, metrics and OpenTelemetry metrics
imports: [prometheus, metrics]
rows:
  - call: [counter, register_counter, register_counter_vec, register_int_counter, register_int_counter_vec,
           Counter.new, IntCounter.new]
    metric: {type: counter}
  - call: [gauge, register_gauge, register_gauge_vec, register_int_gauge, register_int_gauge_vec, Gauge.new,
           IntGauge.new]
    metric: {type: gauge}
  - {call: [histogram, register_histogram, register_histogram_vec, HistogramOpts.new], metric: {type: histogram}}
  - {call: [Opts.new, opts], metric: {}}
  - call: [u64_counter, f64_counter, u64_observable_counter, f64_observable_counter]
    guess: true
    metric: {type: counter, unit_calls: [with_unit]}
  - call: [i64_up_down_counter, f64_up_down_counter, u64_gauge, i64_gauge, f64_gauge, u64_observable_gauge,
           i64_observable_gauge, f64_observable_gauge]
    guess: true
    metric: {type: gauge, unit_calls: [with_unit]}
  - {call: [u64_histogram, f64_histogram], guess: true, metric: {type: histogram, unit_calls: [with_unit]}}
