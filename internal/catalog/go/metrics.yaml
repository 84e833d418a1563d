name: Prometheus and OpenTelemetry metrics
imports: [github.com/prometheus/client_golang/prometheus]
rows:
  - call: [CounterOpts]
    metric:
      type: counter
      name: &name {position: -1, keyword: [Name]}
      prefixes: &prefixes [{position: -1, keyword: [Namespace]}, {position: -1, keyword: [Subsystem]}]
  - {call: [GaugeOpts, UntypedOpts], metric: {type: gauge, name: *name, prefixes: *prefixes}}
  - {call: [HistogramOpts, SummaryOpts], metric: {type: histogram, name: *name, prefixes: *prefixes}}
  - {call: [BuildFQName], metric: {name: {position: 2}, prefixes: [{position: 0}, {position: 1}]}}
  - {call: [NewDesc], metric: {}}
  - call: [Int64Counter, Float64Counter, Int64ObservableCounter, Float64ObservableCounter]
    guess: true
    metric: {type: counter, unit_calls: [WithUnit]}
  - call: [Int64UpDownCounter, Float64UpDownCounter, Int64Gauge, Float64Gauge, Int64ObservableGauge,
           Float64ObservableGauge, Int64ObservableUpDownCounter, Float64ObservableUpDownCounter]
    guess: true
    metric: {type: gauge, unit_calls: [WithUnit]}
  - {call: [Int64Histogram, Float64Histogram], guess: true, metric: {type: histogram, unit_calls: [WithUnit]}}
