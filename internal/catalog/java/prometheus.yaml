name: Prometheus metrics
imports: [io.prometheus.client, io.prometheus.metrics.core.metrics]
rows:
  - {call: ["Counter.*.name", Counter.build], metric: {type: counter}}
  - {call: ["Gauge.*.name", Gauge.build], metric: {type: gauge}}
  - {call: ["Histogram.*.name", "Summary.*.name", Histogram.build, Summary.build], metric: {type: histogram}}
