name: Prometheus and OpenTelemetry metrics
rows:
  - call: [getOrRegisterCounter, registerCounter]
    guess: true
    metric: {type: counter, name: &name {position: 1}, prefixes: &namespace [{position: 0}]}
  - {call: [getOrRegisterGauge, registerGauge], guess: true, metric: {type: gauge, name: *name, prefixes: *namespace}}
  - call: [getOrRegisterHistogram, registerHistogram, getOrRegisterSummary, registerSummary]
    guess: true
    metric: {type: histogram, name: *name, prefixes: *namespace}
  - {call: [createCounter, createObservableCounter], guess: true, metric: {type: counter, unit: &unit {position: 1}}}
  - {call: [createUpDownCounter, createGauge, createObservableGauge], guess: true, metric: {type: gauge, unit: *unit}}
  - {call: [createHistogram], guess: true, metric: {type: histogram, unit: *unit}}
