name: System.Diagnostics.Metrics and prometheus-net
rows:
  # prometheus-net has a help text where a Meter has the unit.
  - {call: [Metrics.CreateCounter], guess: true, metric: {type: counter, name: &name {keyword: [name]}}}
  - {call: [Metrics.CreateGauge], guess: true, metric: {type: gauge, name: *name}}
  - {call: [Metrics.CreateHistogram, Metrics.CreateSummary], guess: true, metric: {type: histogram, name: *name}}
  - call: [CreateCounter]
    guess: true
    metric: {type: counter, name: *name, unit: &second {position: 1, keyword: [unit]}}
  - {call: [CreateUpDownCounter, CreateGauge], guess: true, metric: {type: gauge, name: *name, unit: *second}}
  - {call: [CreateHistogram], guess: true, metric: {type: histogram, name: *name, unit: *second}}
  - call: [CreateObservableCounter]
    guess: true
    metric: {type: counter, name: *name, unit: &third {position: 2, keyword: [unit]}}
  - call: [CreateObservableGauge, CreateObservableUpDownCounter]
    guess: true
    metric: {type: gauge, name: *name, unit: *third}
