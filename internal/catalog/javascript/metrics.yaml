name: prom-client and OpenTelemetry metrics
imports: [prom-client, "@willsoto/nestjs-prometheus"]
rows:
  - {call: [Counter, makeCounterProvider], metric: {type: counter, name: &name {entry: [name]}}}
  - {call: [Gauge, makeGaugeProvider], metric: {type: gauge, name: *name}}
  - {call: [Histogram, Summary, makeHistogramProvider, makeSummaryProvider], metric: {type: histogram, name: *name}}
  - call: [createCounter, createObservableCounter]
    guess: true
    metric: {type: counter, unit: &unit {position: 1, entry: [unit]}}
  - call: [createUpDownCounter, createGauge, createObservableGauge, createObservableUpDownCounter]
    guess: true
    metric: {type: gauge, unit: *unit}
  - {call: [createHistogram], guess: true, metric: {type: histogram, unit: *unit}}
