name: Prometheus and OpenTelemetry metrics
ambient: true
rows:
  - {call: [Prometheus.Client.Counter, Prometheus.Client.registry.counter], metric: {type: counter}}
  - {call: [Prometheus.Client.Gauge, Prometheus.Client.registry.gauge], metric: {type: gauge}}
  - call: [Prometheus.Client.Histogram, Prometheus.Client.Summary, Prometheus.Client.registry.histogram,
           Prometheus.Client.registry.summary]
    metric: {type: histogram}
  - {call: [create_counter], guess: true, metric: {type: counter, unit: &unit {position: -1, keyword: [unit]}}}
  - {call: [create_up_down_counter, create_gauge], guess: true, metric: {type: gauge, unit: *unit}}
  - {call: [create_histogram], guess: true, metric: {type: histogram, unit: *unit}}
