name: Prometheus and OpenTelemetry metrics
imports: [prometheus_client, prometheus_client.core, prometheus_client.metrics, prometheus_client.metrics_core]
rows:
  - call: [Counter]
    metric:
      type: counter
      name: &name {keyword: [name]}
      prefixes: &prefixes [{position: 3, keyword: [namespace]}, {position: 4, keyword: [subsystem]}]
      unit: &unit {position: -1, keyword: [unit]}
  - {call: [Gauge, Enum], metric: {type: gauge, name: *name, prefixes: *prefixes, unit: *unit}}
  - {call: [Histogram, Summary], metric: {type: histogram, name: *name, prefixes: *prefixes, unit: *unit}}
  - {call: [Info], metric: {type: info, name: *name, prefixes: *prefixes}}
  - {call: [CounterMetricFamily], metric: {type: counter, name: *name, unit: *unit}}
  - {call: [GaugeMetricFamily], metric: {type: gauge, name: *name, unit: *unit}}
  - {call: [HistogramMetricFamily, SummaryMetricFamily], metric: {type: histogram, name: *name, unit: *unit}}
  - call: [create_counter]
    guess: true
    metric: {type: counter, name: *name, unit: &second {position: 1, keyword: [unit]}}
  - {call: [create_up_down_counter, create_gauge], guess: true, metric: {type: gauge, name: *name, unit: *second}}
  - {call: [create_histogram], guess: true, metric: {type: histogram, name: *name, unit: *second}}
  - call: [create_observable_counter]
    guess: true
    metric: {type: counter, name: *name, unit: &third {position: 2, keyword: [unit]}}
  - call: [create_observable_gauge, create_observable_up_down_counter]
    guess: true
    metric: {type: gauge, name: *name, unit: *third}
