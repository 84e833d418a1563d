name: Micrometer and OpenTelemetry metrics
imports: [io.micrometer.core.instrument, io.micrometer.core.annotation, io.micrometer.observation,
          io.micrometer.observation.annotation]
rows:
  - call: [Counter.builder, FunctionCounter.builder, "*Registry.counter", Metrics.counter]
    metric: {type: counter, unit_calls: [baseUnit]}
  - call: [Gauge.builder, MultiGauge.builder, "*Registry.gauge*", "Metrics.gauge*"]
    metric: {type: gauge, unit_calls: [baseUnit]}
  - call: [DistributionSummary.builder, "*Registry.summary", Metrics.summary]
    metric: {type: histogram, unit_calls: [baseUnit]}
  - call: [Timer.builder, FunctionTimer.builder, TimeGauge.builder, "*Registry.timer", Metrics.timer,
           Observation.createNotStarted, Observation.start]
    metric: {type: timer}
  - {call: [LongTaskTimer.builder, "*Registry.more.longTaskTimer"], metric: {type: long-timer}}
  - {call: [Timed], metric: {type: timer, name: {keyword: [value]}}}
  - {call: [Counted], metric: {type: counter, name: {keyword: [value]}}}
  - {call: [Observed], metric: {type: timer, name: {position: -1, keyword: [name]}}}
  - {call: [counterBuilder], guess: true, metric: {type: counter, unit_calls: [setUnit]}}
  - {call: [upDownCounterBuilder, gaugeBuilder], guess: true, metric: {type: gauge, unit_calls: [setUnit]}}
  - {call: [histogramBuilder], guess: true, metric: {type: histogram, unit_calls: [setUnit]}}
