package catalog

// Metric says that a call declares a metric, and where the parts of its exported name stand.
type Metric struct {
	// Type decides the suffixes. Without one, the metric may be of any type.
	Type MetricType `yaml:"type"`
	// Name is the first positional argument, if absent.
	Name Argument `yaml:"name"`
	// Prefixes are the arguments that are put before the name, each with a "_": a namespace and a subsystem.
	Prefixes []Argument `yaml:"prefixes"`
	// Unit is the argument that gives the unit. UnitCalls names the calls that may give it instead: one among the
	// arguments, or a later one of the same chain.
	Unit      *Argument `yaml:"unit"`
	UnitCalls []string  `yaml:"unit_calls"`
}

// MetricType says which series a metric is exported as.
type MetricType string

// The types.
const (
	Counter MetricType = "counter"
	Gauge   MetricType = "gauge"
	// Histogram stands for a summary too.
	Histogram MetricType = "histogram"
	// Timer is a histogram of seconds, and LongTimer one of the tasks that are still running.
	Timer     MetricType = "timer"
	LongTimer MetricType = "long-timer"
	Info      MetricType = "info"
)
